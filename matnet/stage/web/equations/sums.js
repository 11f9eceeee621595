/** The sum behind one cell: Python's template, filled with the frame's numbers. */

/** @import {Frame} from "../player/frame.js" */
/** @import {Spotlight} from "../pointing.js" */
/** @import {At, ElementForm, Piece, SumPiece} from "../types.js" */
import { el } from "../drawing/dom.js";
import { fixed } from "../drawing/format.js";
import { within } from "../player/frame.js";
import { equationNumber } from "./words.js";

const DECIMALS = 4;

/**
 * @typedef {object} Numbers Where a sum's numbers come from, and how they are written.
 * @property {Frame} frame
 * @property {Record<string, string>} instead Arrays to read in place of others.
 * @property {At} pointed Indexes whose terms are never left out.
 * @property {(value: number) => string} format
 */

/**
 * A row per element form, or just the value of a cell that no equation has made.
 * @param {Spotlight} spotlight
 * @param {number} terms The most terms of a sum to spell out.
 */
export function writeSums(spotlight, terms) {
  const { frame, behind, pointed, at } = spotlight;
  const instead = behind ? spotlight.instead : frame.step.instead;
  const numbers = { frame, instead, pointed: pointed?.at ?? {}, format };
  if (behind) return behind.elements.map((each) => writeElement(spotlight, numbers, each, terms));
  if (!pointed) return [];
  const value = number(numbers, pointed.quantity, at, false);
  return [
    el(
      "div",
      { class: "sum" },
      el("span", {}, ...symbol(frame, pointed.quantity, at), " = ", value),
    ),
  ];
}

/** @type {(spotlight: Spotlight, numbers: Numbers, element: ElementForm, terms: number) => HTMLElement} */
function writeElement(spotlight, numbers, element, terms) {
  const { at } = spotlight;
  const result = number(numbers, element.result, at, false);
  const numeric = spellOut(numbers, element.numeric, at, terms);
  const symbolic = symbols(spotlight, element.symbolic, at);
  const more = { type: "button", class: "more", title: "Show every term" };
  const spelt = numeric
    .split(/(…)/)
    .map((part) => (part === "…" ? el("button", more, part) : part));
  const sum = el(
    "span",
    {},
    ...symbol(spotlight.frame, element.result, at),
    ` ${element.relation} `,
    symbolic[0] === result ? "" : el("span", { class: "symbolic" }, ...symbolic, " = "),
    ...(numeric === result ? [] : [...spelt, " = "]),
    el("b", {}, result),
  );
  return el("div", { class: "sum" }, sum, equationNumber(element.number));
}

/**
 * @param {Spotlight} spotlight
 * @param {Piece[]} pieces
 * @param {Record<string, number | string>} at A letter stands for an index that is summed over.
 * @returns {(Node | string)[]}
 */
function symbols(spotlight, pieces, at) {
  return pieces.flatMap((piece) => {
    if (typeof piece === "string") return [piece];
    if ("cell" in piece) return symbol(spotlight.frame, piece.cell, at);
    if ("within" in piece) {
      const inside = Number(at[piece.within[0]]) < piece.within[2];
      return inside ? symbols(spotlight, piece.body, at) : [piece.otherwise];
    }
    const body = symbols(spotlight, piece.body, { ...at, [piece.sum[0]]: piece.letter });
    return [spotlight.frame.scene.signs.sum, el("sub", {}, piece.letter), " ", ...body];
  });
}

/** @type {(numbers: Numbers, pieces: Piece[], at: At, terms: number) => string} */
export function spellOut(numbers, pieces, at, terms) {
  const texts = pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    if ("cell" in piece) return number(numbers, piece.cell, at, piece.guarded);
    if ("within" in piece) {
      const inside = at[piece.within[0]] < piece.within[2];
      return inside ? spellOut(numbers, piece.body, at, terms) : piece.otherwise;
    }
    const most = innerSum(piece) ? Math.ceil(terms / 2) : terms;
    const [axis, start, stop] = piece.sum;
    const chosen = chosenTerms(numbers, piece, at, most);
    const spelt = chosen.map((index) =>
      spellOut(numbers, piece.body, { ...at, [axis]: index }, most),
    );
    const isOpen = chosen.length < stop - start && !spelt.at(-1)?.endsWith("…");
    return (isOpen ? [...spelt, "…"] : spelt).join(" + ");
  });
  return texts.join("");
}

/** @param {SumPiece} piece */
const innerSum = ({ body }) => body.find((part) => typeof part !== "string" && "sum" in part);

/**
 * All of a sum's terms if there is room, or else those with the largest factors, none of them 0.
 * @type {(numbers: Numbers, piece: SumPiece, at: At, most: number) => number[]}
 */
function chosenTerms(numbers, piece, at, most) {
  const [axis] = piece.sum;
  const known = numbers.frame.indexes(piece.sum);
  if (known.length <= most) return known;
  const sized = known.map((index) => ({
    index,
    size:
      index === numbers.pointed[axis] ? Infinity : sizeOf(numbers, piece, { ...at, [axis]: index }),
  }));
  const largest = sized.sort((a, b) => b.size - a.size).filter(({ size }, place) => size || !place);
  return largest
    .slice(0, most)
    .map(({ index }) => index)
    .sort((a, b) => a - b);
}

/** @type {(numbers: Numbers, piece: SumPiece, at: At) => number} A term's smallest factor. */
function sizeOf(numbers, piece, at) {
  const inner = innerSum(piece);
  if (inner && `${inner.factors}` === `${piece.factors}`) {
    /** @param {number} index */
    const sizeAt = (index) => sizeOf(numbers, inner, { ...at, [inner.sum[0]]: index });
    return Math.max(...numbers.frame.indexes(inner.sum).map(sizeAt));
  }
  return Math.min(...piece.factors.map((id) => Math.abs(read(numbers, id, at) ?? 1)));
}

/**
 * @param {Frame} frame
 * @param {number} id
 * @param {Record<string, number | string>} at
 */
export function symbol(frame, id, at) {
  const { symbol, rows, columns, meaning } = frame.scene.quantities[id];
  const indexes = [rows, columns]
    .filter((span) => span !== null)
    .map(([axis]) => at[axis] ?? 0)
    .map((index) => (typeof index === "string" ? index : index + frame.scene.firstIndex));
  const name = el("span", { "data-tip": meaning }, symbol);
  // A symbol such as Ep already ends in the index that it is summed over.
  return indexes.length && !(symbol.length > 1 && symbol.endsWith(`${indexes}`))
    ? [name, el("sub", {}, indexes.join(","))]
    : [name];
}

/** @type {(numbers: Numbers, id: number, at: At) => number | undefined} */
function read({ frame, instead }, id, at) {
  const quantity = frame.scene.quantities[id];
  return frame.value(instead[quantity.array] ?? quantity.array, within(quantity, at));
}

/** @type {(numbers: Numbers, id: number, at: At, guarded: boolean) => string} */
function number(numbers, id, at, guarded) {
  const value = read(numbers, id, at);
  if (value === undefined) return "…";
  return guarded && value < 0 ? `(${numbers.format(value)})` : numbers.format(value);
}

/** @param {number} value One that is exact in fewer decimals has no zeros added. */
const format = (value) =>
  fixed(value, DECIMALS).replace(/(\.\d*?[1-9])0+$/, (all, kept) =>
    Number(value.toFixed(DECIMALS)) === value ? kept : all,
  );
