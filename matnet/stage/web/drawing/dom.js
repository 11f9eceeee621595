/** Building elements. Text always goes in as text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string | Node} content
 * @param {() => void} action
 * @param {Record<string, string>} [attributes]
 */
export function button(content, action, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", action);
  return element;
}

/**
 * Buttons of which one is pressed.
 * @param {string} label
 * @param {Record<string, string>} titles By value. The first starts pressed.
 * @param {(value: string) => void} choose
 */
export function switcher(label, titles, choose) {
  const values = Object.keys(titles);
  const buttons = values.map((value) =>
    button(titles[value], () => {
      press(value);
      choose(value);
    }),
  );
  /** @param {string} value */
  function press(value) {
    for (const [index, each] of buttons.entries()) each.ariaPressed = `${values[index] === value}`;
  }
  press(values[0]);
  const attributes = { class: "switcher", role: "group", "aria-label": label, title: label };
  return {
    root: el("span", attributes, ...buttons),
    buttons: Object.fromEntries(values.map((value, index) => [value, buttons[index]])),
    press,
  };
}

/**
 * @param {Node | string} label
 * @param {string[]} titles Of the two buttons.
 * @param {(by: number) => void} change
 * @param {string} signs
 */
export function stepper(label, titles, change, signs = "−+") {
  const [less, more] = titles.map((title, index) =>
    button(signs[index], () => change(index ? 1 : -1), { title, "aria-label": title }),
  );
  return el("span", { class: "stepper" }, less, el("span", {}, label), more);
}

/**
 * @param {string} name
 * @param {(Node | string)[]} header
 * @param {...Node} body
 */
export function panel(name, header, ...body) {
  const attributes = { class: `panel ${name}`, "aria-label": name };
  return el("section", attributes, el("header", {}, ...header), ...body);
}

/**
 * A dialog with a button that closes it.
 * @param {string} name
 * @param {string} label
 */
export function dialog(name, label) {
  const body = el("div");
  const root = el("dialog", { class: name, "aria-label": label });
  root.append(
    button("Close", () => root.close(), { class: "close" }),
    body,
  );
  return { root, body };
}

/** @param {Element} element */
export const overflows = ({ scrollWidth, clientWidth, scrollHeight, clientHeight }) =>
  scrollWidth > clientWidth || scrollHeight > clientHeight;

/**
 * Set `data-fit` to the first of these ways under which the element's content fits, or the last.
 * The stylesheet says what each word of a way makes smaller or leaves out.
 * @type {(element: HTMLElement, ways: string[]) => string}
 */
export function fit(element, ways) {
  for (const way of ways) {
    element.dataset.fit = way;
    if (!overflows(element)) break;
  }
  return element.dataset.fit ?? "";
}

/** @param {PointerEvent} event A finger cannot point without tapping, and leaves as it lifts. */
export const isTouch = (event) => event.pointerType === "touch";

/**
 * Text is changed in place: a new node would have the page's `:has()` rules matched again, which
 * takes longer than drawing a frame.
 * @param {Node} node An element, or the text in one.
 * @param {string} text
 */
export function setText(node, text) {
  const own =
    node.childNodes.length === 1 && node.firstChild instanceof Text ? node.firstChild : node;
  if (own.textContent !== text) own.textContent = text;
}

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
