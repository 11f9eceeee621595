/** Which panels are shown and where, given the room and what is happening. */

/** @import {Box} from "../drawing/canvas.js" */

/**
 * A panel's name, or parts side by side or one above the other. A part has a share and a least size.
 * @typedef {string | {isAcross: boolean, parts: Part[]}} Tree
 * @typedef {[tree: Tree, share: number, least?: number]} Part
 */

const GAP = 8;
/** The height of the equations panel when only its steps show. */
export const FOLDED = 42;
export const NARROW = 860;
const LOW = 480;

/** @type {(...parts: Part[]) => Tree} */
const across = (...parts) => ({ isAcross: true, parts });
/** @type {(...parts: Part[]) => Tree} */
const down = (...parts) => ({ isAcross: false, parts });

/**
 * @param {{width: number, height: number}} room
 * @param {string[]} panels Those that may be shown.
 * @param {boolean} playsEpochs Whether epochs go by, which nobody can follow in equations.
 * @returns {Map<string, Box>}
 */
export function plan({ width, height }, panels, playsEpochs) {
  const [isNarrow, isLow] = [width < NARROW, height < LOW];
  const hasPictures = panels.some((name) => !["equations", "algorithms"].includes(name));
  const tree =
    hasPictures && (playsEpochs || !panels.includes("equations"))
      ? watching(isNarrow, isLow, panels)
      : stepping(isNarrow, isLow, panels);
  return new Map(place(tree, { x: 0, y: 0, width, height }, panels));
}

/** @type {(isNarrow: boolean, isLow: boolean, panels: string[]) => Tree} */
function watching(isNarrow, isLow, panels) {
  const isFull = isNarrow && panels.includes("network") && panels.includes("output");
  const inside = across(["network", 55], [isFull ? "" : "weights", 45]);
  const left = down([inside, 66], ["curve", 34, 120]);
  const pictures = across([left, isNarrow ? 48 : 61], ["output", isNarrow ? 52 : 39]);
  return down([pictures, 1], [isLow ? "" : "equations", 0, FOLDED]);
}

/** @type {(isNarrow: boolean, isLow: boolean, panels: string[]) => Tree} */
function stepping(isNarrow, isLow, panels) {
  if (isNarrow && isLow) {
    const beside = ["network", "weights", "output", "curve"].find((name) => panels.includes(name));
    return across([beside ?? "algorithms", 38], ["equations", 62]);
  }
  if (isNarrow) {
    const upper = across(["network", 60], ["output", 40, 240]);
    const lower = across(["weights", 55], ["curve", 45]);
    return down([upper, 36], ["equations", 36, 250], [lower, 28]);
  }
  const upper = across(["network", 42], ["weights", 33], ["output", 25, 240]);
  const lower = across(["algorithms", 62], ["curve", 38]);
  const hasUpper = shows(upper, panels);
  const least = panels.includes("algorithms") ? 112 : 88;
  return down([upper, 400], ["equations", 250, 204], [isLow && hasUpper ? "" : lower, 115, least]);
}

/** @type {(tree: Tree, panels: string[]) => boolean} */
const shows = (tree, panels) =>
  typeof tree === "string"
    ? panels.includes(tree)
    : tree.parts.some(([part]) => shows(part, panels));

/** @type {(tree: Tree, box: Box, panels: string[]) => [string, Box][]} */
function place(tree, box, panels) {
  if (typeof tree === "string") return [[tree, box]];
  const parts = tree.parts.filter(([part]) => shows(part, panels));
  const length = (tree.isAcross ? box.width : box.height) - GAP * (parts.length - 1);
  let start = 0;
  return shareOut(length, parts).flatMap((size, index) => {
    const own = tree.isAcross
      ? { ...box, x: box.x + start, width: size }
      : { ...box, y: box.y + start, height: size };
    start += size + GAP;
    return place(parts[index][0], own, panels);
  });
}

/** @type {(length: number, parts: Part[]) => number[]} */
function shareOut(length, parts) {
  const shares = parts.reduce((total, [, share]) => total + share, 0);
  const sizes = parts.map(([, share]) => Math.floor((length * share) / shares));
  const starved = parts.findIndex(([, , least = 0], index) => sizes[index] < least);
  if (starved < 0 || parts.length === 1) return sizes;
  const least = parts[starved][2] ?? 0;
  return shareOut(length - least, parts.toSpliced(starved, 1)).toSpliced(starved, 0, least);
}
