/** The confusion matrix, with its counts. If there is no room for those, the commonest mistakes. */

/** @import {Canvas} from "../drawing/canvas.js" */
/** @import {PanelFrame} from "../types.js" */
import { abbreviated, whole } from "../drawing/format.js";
import { SMALLEST } from "../drawing/ruler.js";

const LINE = 16;

/** @type {(canvas: Canvas, classes: string[], frame: PanelFrame) => void} */
export function drawConfusion(canvas, classes, { answers: counts, wrong = "" }) {
  if (!counts) return;
  const { palette } = canvas;
  const { ruler } = palette;
  const size = classes.length;
  const names = classes.map((name) => abbreviated(name));
  const widest = ruler.widest(names, { size: 11 });
  const left = 20 + Math.min(widest, 0.4 * canvas.width);
  const width = Math.min((canvas.width - left) / size, 90);
  // Names that are too wide for their columns take turns on two lines.
  const lines = widest > width - 4 ? 2 : 1;
  const below = 13 * lines + 14;
  const height = Math.min((canvas.height - below) / size, width);
  const most = counts.reduce((a, b) => Math.max(a, b), 1);
  const fitting = (10 * (width - 3)) / ruler.width(whole(most), { size: 10 });
  const textSize = Math.floor(Math.min(height > 40 ? 16 : 13, height, fitting));
  if (textSize < SMALLEST) return listMistakes(canvas, names, counts, wrong);

  const x = left + (canvas.width - left - size * width) / 2;
  const y = (canvas.height - below - size * height) / 2;
  for (const [index, count] of counts.entries()) {
    const [row, column] = [Math.floor(index / size), index % size];
    const shade = count && (row === column ? 1 : -1) * (0.2 + (0.8 * count) / most);
    const box = {
      x: x + column * width,
      y: y + row * height,
      width: width - 1,
      height: height - 1,
    };
    canvas.fill(box, palette.fill(shade));
    const about = `Actually ${classes[row]}, and answered ${classes[column]}: ${whole(count)}`;
    canvas.spots.push({ box, about });
    if (!count) continue;
    const style = { size: textSize, colour: palette.inkOn(shade) };
    canvas.text(whole(count), box.x + box.width / 2, box.y + height / 2, style);
  }
  const [bottom, colour] = [y + size * height, palette.ink];
  canvas.label(["predicted"], x + (size * width) / 2, bottom + below - 7, { colour });
  canvas.label(["actual"], x - left + 7, (y + bottom) / 2, { colour, turn: -Math.PI / 2 });
  const style = { size: Math.min(11, Math.floor(height)) };
  for (const [index, name] of names.entries()) {
    const texts = [name, abbreviated(name, 8)];
    const named = { ...style, about: classes[index] };
    canvas.label(texts, x - 4, y + (index + 0.5) * height, { ...named, align: "right" });
    const level = bottom + 7 + 12 * (index % lines);
    canvas.label(texts, x + (index + 0.5) * width, level, { ...named, slide: true });
  }
}

/** @type {(canvas: Canvas, names: string[], counts: Float64Array, summary: string) => void} */
function listMistakes(canvas, names, counts, summary) {
  const cells = [...counts].map((count, index) => ({
    count,
    actual: Math.floor(index / names.length),
    answer: index % names.length,
  }));
  const mistakes = cells.filter(({ count, actual, answer }) => count && actual !== answer);
  const middle = canvas.width / 2;
  canvas.label([summary], middle, 8, { colour: canvas.palette.ink, bold: true });
  const shown = mistakes.sort((a, b) => b.count - a.count).slice(0, canvas.height / LINE - 2);
  for (const [line, { count, actual, answer }] of shown.entries()) {
    const [from, to] = [names[actual], names[answer]];
    const brief = [from, to].map((name) => abbreviated(name, 12)).join(" → ");
    const texts = [`${from} taken for ${to}`, brief].map((words) => `${words}: ${whole(count)}`);
    canvas.label(texts, middle, 8 + LINE * (line + 1), { colour: canvas.palette.ink });
  }
  if (canvas.stage.arrangement.enlarged) return;
  canvas.label(["Enlarge for the whole matrix"], middle, canvas.height - 7, { size: 11 });
}
