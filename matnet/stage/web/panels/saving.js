/** A panel as a PNG file. Its canvases are drawn again, finer, and its text is copied in place. */

/** @import {Stage} from "../stage.js" */
import { download, el } from "../drawing/dom.js";

const WIDTH = 2400;
const CONTROLS = ".live, .icons, .switcher, .stepper, .toggle, .hint, .flow";

/** @type {(stage: Stage, panel: HTMLElement, name: string) => void} */
export function savePicture(stage, panel, name) {
  const { left, top, width, height } = panel.getBoundingClientRect();
  const scale = Math.max(2, Math.ceil(WIDTH / Math.max(width, height)));
  const picture = el("canvas", { width: `${width * scale}`, height: `${height * scale}` });
  const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  context.fillStyle = stage.palette.paper;
  context.fillRect(0, 0, picture.width, picture.height);
  context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  stage.sharply(scale, () => paintChildren(context, panel));
  picture.toBlob((file) => {
    if (file) download(`matnet-${name}.png`, file);
    else stage.status.announce("problem", "This browser could not make the picture.");
  });
}

/** @type {(context: CanvasRenderingContext2D, parent: Element) => void} */
function paintChildren(context, parent) {
  for (const node of parent.childNodes) {
    if (node instanceof Text) paintText(context, node, getComputedStyle(parent));
    else if (node instanceof Element && !node.matches(CONTROLS)) paintElement(context, node);
  }
}

/** @type {(context: CanvasRenderingContext2D, element: Element) => void} */
function paintElement(context, element) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.visibility === "hidden") return;
  const border = Number.parseFloat(style.borderTopWidth);
  for (const { x, y, width, height } of element.getClientRects()) {
    context.beginPath();
    context.roundRect(x, y, width, height, Number.parseFloat(style.borderTopLeftRadius));
    context.fillStyle = style.backgroundColor;
    context.fill();
    Object.assign(context, { strokeStyle: style.borderTopColor, lineWidth: border });
    if (border) context.stroke();
    if (element instanceof HTMLCanvasElement) context.drawImage(element, x, y, width, height);
  }
  paintChildren(context, element);
}

/** @type {(context: CanvasRenderingContext2D, text: Text, style: CSSStyleDeclaration) => void} */
function paintText(context, text, style) {
  context.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  context.fillStyle = style.color;
  const ascent = context.measureText("x").fontBoundingBoxAscent;
  const range = new Range();
  for (const { segment, index } of new Intl.Segmenter().segment(text.data)) {
    range.setStart(text, index);
    range.setEnd(text, index + segment.length);
    const { x, y, width } = range.getBoundingClientRect();
    if (width) context.fillText(segment, x, y + ascent);
  }
}
