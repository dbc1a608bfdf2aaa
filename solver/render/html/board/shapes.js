// The SVG shapes on a board. A place is an [x, y] pair, and board.css gives each kind its colour.

import { boardSettings } from "./settings.js";

export function shape(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

export function pieceShape(letter, [x, y], style = boardSettings.pieces) {
  return shape("use", { href: `#xq-${style}-${letter}`, x, y });
}

/** A piece by itself, for a button or a sentence. */
export function pieceIcon(letter, style) {
  const attributes = { class: "xq-piece", viewBox: "-31 -30 64 64", "aria-hidden": true };
  return shape("svg", attributes, pieceShape(letter, [0, 0], style));
}

export function circleShape([cx, cy], r, classes) {
  return shape("circle", { cx, cy, r, class: classes });
}

/** A few characters in a coloured pill. */
export function badgeShape([x, y], label, kind) {
  const width = Math.max(26, 10 + 11 * label.length);
  return shape(
    "g",
    { class: `xq-badge ${kind}`, transform: `translate(${x} ${y})` },
    shape("rect", { x: -width / 2, y: -13, width, height: 26, rx: 13 }),
    shape("text", { dy: ".36em" }, label),
  );
}

/** `clear` is how far to stay from each end, so that the pieces there can be read. */
export function arrowShape([x, y], [toX, toY], clear, kind) {
  const tip = Math.hypot(toX - x, toY - y) - clear.tip;
  const neck = tip - 21;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return shape("path", {
    class: `xq-arrow ${kind}`,
    transform: `translate(${x} ${y}) rotate(${degrees})`,
    d: `M${clear.tail} -5H${neck}V-14L${tip} 0L${neck} 14V5H${clear.tail}Z`,
  });
}

/** A line icon on a grid of 24 by 24. */
export function iconShape(path) {
  const attributes = { class: "xq-icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return shape("svg", attributes, shape("path", { d: path }));
}
