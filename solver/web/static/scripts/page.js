// What the server put in the page, and small helpers for building elements.

import { filled } from "/board/settings.js";
import { iconShape } from "/board/shapes.js";

export const byId = (id) => document.getElementById(id);
export const given = JSON.parse(byId("given").textContent);
export const say = (key, values) => filled(given.say[key], values);

const ICONS = {
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 104 0 2 2 0 10-4 0M7 17a2 2 0 104 0 2 2 0 10-4 0",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  right: "M9 6l6 6-6 6",
};

export const icon = (name) => iconShape(ICONS[name]);

/** An element. Text goes in as text, never as markup, and empty children are left out. */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** A button with the sentence `name` on it. */
export function action(name, onclick, key = name) {
  return make("button", { className: "plain", "data-key": key, onclick }, say(name));
}

const drawnFrom = new WeakMap();

/** Refill `box` if `data` has changed. The keyboard stays on the element with its `data-key`. */
export function refill(box, data, build) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(box) === signature) return false;
  drawnFrom.set(box, signature);
  const key = box.contains(document.activeElement) && document.activeElement.dataset.key;
  box.replaceChildren(...[build()].flat().filter(Boolean));
  if (key) box.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
  return true;
}

/** Screen readers speak a live region whenever it is written, so an equal text is not. */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function labelPage() {
  for (const button of document.querySelectorAll("button[title]")) {
    button.setAttribute("aria-label", button.title);
  }
  for (const element of document.querySelectorAll("[data-icon]")) {
    element.prepend(icon(element.dataset.icon));
  }
  for (const button of document.querySelectorAll("[data-close]")) {
    button.onclick = () => button.closest("dialog").close();
  }
}

const TOAST_MS = 6000;
let toastTimer;

export function toast(text) {
  clearTimeout(toastTimer);
  Object.assign(byId("toast"), { textContent: text, hidden: !text });
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}
