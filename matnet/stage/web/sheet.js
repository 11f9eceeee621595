/** The sheet of Check my work: what is given, and each question with its boxes and verdicts. */

import { el } from "./drawing/dom.js";
import { remember, withStorage } from "./hosts/storage.js";

/**
 * What sheet_view.py makes. Its HTML holds only the notation's signs and numbers.
 * @typedef {{name: string, text: string, placeholder: string, verdict: string}} Box
 *
 * @typedef {object} Question
 * @property {string} title
 * @property {string} number
 * @property {string[]} formulas HTML.
 * @property {(Box | null)[][]} boxes A weight that is absent or frozen has none.
 * @property {[verdict: string, word: string, advice: string][]} verdicts
 * @property {string} truths
 *
 * @typedef {object} SheetView
 * @property {string} edition Names the exercise and the notation.
 * @property {number} cleared How often the boxes were emptied.
 * @property {string} notation
 * @property {string} task
 * @property {string} given HTML.
 * @property {string} legend
 * @property {Question[]} questions
 *
 * @typedef {{edition: string, texts: string[][][]}} Typed
 */

const DRAFT = "matnet-draft";
/** How often answers are sent again, when a restart of the server has swallowed them. */
const RESENDS = 3;

/** @returns {Typed | null} What was typed in this tab, and may not have reached Python. */
const readDraft = () => withStorage(() => JSON.parse(sessionStorage.getItem(DRAFT) ?? ""));

/** @param {Typed | null} typed */
const keepDraft = (typed) =>
  withStorage(() => sessionStorage.setItem(DRAFT, JSON.stringify(typed)));

/** @param {string} markup */
const html = (markup) => Object.assign(el("div"), { innerHTML: markup });

/**
 * @param {Question} question
 * @param {string[][]} texts
 */
function layOut({ title, number, formulas, boxes }, texts) {
  const inputs = boxes.map((row, down) =>
    row.map((box, across) =>
      box
        ? el("input", {
            value: texts[down][across],
            autocomplete: "off",
            "aria-label": `${title}: ${box.name}`,
          })
        : el("input", { disabled: "", placeholder: "–", "aria-label": "It does not change" }),
    ),
  );
  const verdicts = el("div", { class: "verdicts", role: "status" });
  const root = el(
    "div",
    { class: "question" },
    el("div", { class: "asked" }, el("small", {}, `${title} ${number}`), ...formulas.map(html)),
    el("div", { class: "boxes", style: `--columns: ${boxes[0].length}` }, ...inputs.flat()),
    verdicts,
  );
  return { root, inputs, verdicts };
}

export class Sheet {
  root = el("div", { class: "sheet" });
  /** @type {SheetView | undefined} */
  #view;
  /** @type {ReturnType<typeof layOut>[]} */
  #questions = [];

  /** @type {Typed | null} The answers that were last sent, until Python shows them. */
  #sent = null;
  #resends = 0;

  /**
   * Within one edition the texts are left alone, as the student may be typing.
   * @param {SheetView} view
   * @param {(typed: Typed) => void} write Called with all the texts, whenever a box is left.
   */
  show(view, write) {
    const { edition, cleared, notation, questions } = view;
    const known = questions.map(({ boxes }) => boxes.map((row) => row.map((b) => b?.text ?? "")));
    const isCleared = cleared > (this.#view?.cleared ?? cleared);
    if (isCleared || edition !== this.#view?.edition) {
      const draft = readDraft();
      [this.#sent, this.#resends] = [!isCleared && draft?.edition === edition ? draft : null, 0];
      keepDraft(this.#sent);
      this.#build(view, this.#sent?.texts ?? known);
    }
    if (this.#view && notation !== this.#view.notation) remember("notation", notation);
    this.#view = view;

    if (JSON.stringify(this.#sent?.texts) === JSON.stringify(known)) this.#sent = null;
    if (this.#sent && this.#resends++ < RESENDS) write(this.#sent);
    this.root.oninput = () => keepDraft(this.#typed(edition));
    this.root.onchange = () => {
      [this.#sent, this.#resends] = [this.#typed(edition), 0];
      write(this.#sent);
    };
    for (const [index, question] of questions.entries()) this.#mark(index, question);
  }

  /** @type {(view: SheetView, texts: string[][][]) => void} */
  #build({ task, given, legend, questions }, texts) {
    this.#questions = questions.map((question, index) => layOut(question, texts[index]));
    const givens = el("section", {}, html(given), el("small", {}, legend));
    givens.hidden = !given;
    this.root.replaceChildren(el("p", {}, task), givens, ...this.#questions.map((q) => q.root));
    const widest = Math.max(1, ...questions.map(({ boxes }) => boxes[0].length));
    this.root.style.setProperty("--widest", `${widest}`);
  }

  /** @type {(edition: string) => Typed} */
  #typed(edition) {
    const texts = this.#questions.map(({ inputs }) =>
      inputs.map((row) => row.map((input) => input.value.trim())),
    );
    return { edition, texts };
  }

  /**
   * @param {number} index
   * @param {Question} question
   */
  #mark(index, { boxes, verdicts, truths }) {
    const shown = this.#questions[index];
    const inputs = shown.inputs.flat();
    for (const [place, box] of boxes.flat().entries()) {
      if (box)
        Object.assign(inputs[place], { placeholder: box.placeholder, className: box.verdict });
    }
    const lines = verdicts.map(([verdict, word, advice]) =>
      el("p", {}, el("b", { class: verdict }, word), ` ${advice}`),
    );
    const marked = el("div", {}, ...lines, el("small", {}, truths));
    // A screen reader would read unchanged verdicts out again.
    if (marked.textContent !== shown.verdicts.textContent) shown.verdicts.replaceChildren(marked);
  }
}
