/** The sum behind one cell: Python's template, filled with the frame's numbers. */

/** @import {Spotlight} from "./pointing.js" */
/** @import {At, ElementForm, Piece} from "./types.js" */
import { el } from "./dom.js";
import { fixed } from "./format.js";
import { within } from "./frame.js";

const DECIMALS = 4;

/**
 * A row per element form, or just the value of a cell that no equation has made.
 * @param {Spotlight} spotlight
 * @param {number} terms The most terms of a sum to spell out.
 */
export function writeSums(spotlight, terms) {
  const { behind, pointed, at } = spotlight;
  if (behind) return behind.elements.map((element) => writeElement(spotlight, element, terms));
  if (!pointed) return [];
  const value = number(spotlight, pointed.quantity, at, false);
  return [
    el("div", {}, el("span", {}, ...symbol(spotlight.frame, pointed.quantity, at), " = ", value)),
  ];
}

/**
 * @param {Spotlight} spotlight
 * @param {ElementForm} element
 * @param {number} terms
 */
function writeElement(spotlight, element, terms) {
  const { at } = spotlight;
  const result = number(spotlight, element.result, at, false);
  const numeric = numbers(spotlight, element.numeric, at, terms);
  const symbolic = symbols(spotlight, element.symbolic, at);
  const sum = el(
    "span",
    {},
    ...symbol(spotlight.frame, element.result, at),
    ` ${element.relation} `,
    ...(symbolic[0] === result ? [] : [...symbolic, " = "]),
    numeric === result ? "" : `${numeric} = `,
    el("b", {}, result),
  );
  return el("div", {}, sum, el("small", {}, element.number));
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

/**
 * @param {Spotlight} spotlight
 * @param {Piece[]} pieces
 * @param {At} at
 * @param {number} terms
 * @returns {string}
 */
function numbers(spotlight, pieces, at, terms) {
  const texts = pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    if ("cell" in piece) return number(spotlight, piece.cell, at, piece.guarded);
    if ("within" in piece) {
      const inside = at[piece.within[0]] < piece.within[2];
      return inside ? numbers(spotlight, piece.body, at, terms) : piece.otherwise;
    }
    const [axis] = piece.sum;
    const inner = piece.body.some((part) => typeof part !== "string" && "sum" in part);
    const known = spotlight.frame.indexes(piece.sum);
    return elide(known, piece.sum, at[axis] ?? 0, inner ? 2 : terms)
      .map((index) =>
        index === null
          ? "…"
          : numbers(spotlight, piece.body, { ...at, [axis]: index }, inner ? 2 : terms),
      )
      .join(" + ");
  });
  return texts.join("");
}

/**
 * @param {import("./frame.js").Frame} frame
 * @param {number} id
 * @param {Record<string, number | string>} at
 */
export function symbol(frame, id, at) {
  const { symbol, rows, columns } = frame.scene.quantities[id];
  const indexes = [rows, columns]
    .filter((span) => span !== null)
    .map(([axis]) => at[axis] ?? 0)
    .map((index) => (typeof index === "string" ? index : index + frame.scene.firstIndex));
  // A symbol such as Ep already ends in the index that it is summed over.
  return indexes.length && !(symbol.length > 1 && symbol.endsWith(`${indexes}`))
    ? [symbol, el("sub", {}, indexes.join(","))]
    : [symbol];
}

/**
 * @param {Spotlight} spotlight
 * @param {number} id
 * @param {At} at
 * @param {boolean} guarded
 */
function number({ frame, instead, behind }, id, at, guarded) {
  const quantity = frame.scene.quantities[id];
  const key = (behind ? instead : frame.step.instead)[quantity.array] ?? quantity.array;
  const value = frame.value(key, within(quantity, at));
  if (value === undefined) return "…";
  const text = fixed(value, DECIMALS).replace(/(\.\d*?[1-9])0+$/, (all, kept) =>
    Number(value.toFixed(DECIMALS)) === value ? kept : all,
  );
  return guarded && value < 0 ? `(${text})` : text;
}

/**
 * At most `most` of the known indexes of a span: both ends, and those nearest to `centre`.
 * A null stands for each stretch that is left out.
 * @param {number[]} known
 * @param {import("./types.js").Span} span
 * @param {number} centre
 * @param {number} most
 */
export function elide(known, [, start, stop], centre, most) {
  /** @param {number} index */
  const rank = (index) =>
    index === centre ? 0 : index === start || index === stop - 1 ? 0.5 : Math.abs(index - centre);
  const nearest = known.toSorted((a, b) => rank(a) - rank(b)).slice(0, most);
  /** @type {(number | null)[]} */
  const kept = [];
  let next = start;
  for (const index of nearest.sort((a, b) => a - b)) {
    if (index > next) kept.push(null);
    kept.push(index);
    next = index + 1;
  }
  return next < stop ? [...kept, null] : kept;
}
