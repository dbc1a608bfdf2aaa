"use strict";

const book = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const FILES = "abcdefghi";

// A board is a string of ninety letters; a square and a move are written in ICCS.
const offsetOf = (square) => (9 - square[1]) * 9 + FILES.indexOf(square[0]);
const squareAt = (offset) => FILES[offset % 9] + (9 - Math.floor(offset / 9));
const originOf = (move) => move.slice(0, 2);
const targetOf = (move) => move.slice(2, 4);

function afterMove(points, move) {
  const letters = [...points];
  letters[offsetOf(targetOf(move))] = letters[offsetOf(originOf(move))];
  letters[offsetOf(originOf(move))] = ".";
  return letters.join("");
}

function shape(name, attributes) {
  const element = document.createElementNS(byId("grid").namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

// Draws what it is told to, and reports the points chosen by mouse, finger or keyboard.
class Board {
  constructor(onChoose) {
    this.flip = false;
    this.buttons = Array.from({ length: 90 }, (_, place) => {
      const button = document.createElement("button");
      button.tabIndex = place === 49 ? 0 : -1;
      button.onclick = () => onChoose(button.dataset.square);
      button.onfocus = () => this.buttons.forEach((b) => (b.tabIndex = b === button ? 0 : -1));
      button.onkeydown = (event) => this.steer(place, event);
      button.onpointerdown = () => (this.pressed = button);
      button.onpointerup = () => {
        const from = this.pressed;
        if (from && from !== button) onChoose(button.dataset.square, from.dataset.square);
      };
      return button;
    });
    addEventListener("pointerup", () => (this.pressed = null));
    const { width, height } = byId("grid").ownerSVGElement.viewBox.baseVal;
    const edge = 100 * (book.margin - book.step / 2);
    const [x, y] = [`${edge / width}%`, `${edge / height}%`];
    Object.assign(byId("points").style, { left: x, right: x, top: y, bottom: y });
    byId("points").append(...this.buttons);
  }

  steer(place, event) {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!step) return;
    event.preventDefault();
    const [row, col] = [Math.floor(place / 9) + step[0], (place % 9) + step[1]];
    if (row >= 0 && row < 10 && col >= 0 && col < 9) this.buttons[row * 9 + col].focus();
  }

  placeOf(square) {
    return this.flip ? 89 - offsetOf(square) : offsetOf(square);
  }

  centre(square) {
    const place = this.placeOf(square);
    return [book.margin + (place % 9) * book.step, book.margin + Math.floor(place / 9) * book.step];
  }

  circle(square, radius, kind) {
    const [cx, cy] = this.centre(square);
    return shape("circle", { cx, cy, r: radius, class: kind });
  }

  arrow(move, kind) {
    const [[x, y], [toX, toY]] = [this.centre(originOf(move)), this.centre(targetOf(move))];
    const tip = Math.hypot(toX - x, toY - y) - 14;
    const [tail, neck] = [kind === "bad" ? 0 : 18, tip - 20];
    return shape("path", {
      class: `arrow ${kind}`,
      transform: `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`,
      d: `M${tail} -5H${neck}V-13L${tip} 0L${neck} 13V5H${tail}Z`,
    });
  }

  // `last` is the move that led here; `live` are the squares worth choosing.
  draw({ points, flip, last, live, held, marks }) {
    this.flip = flip;
    byId("grid").setAttribute("href", flip ? "#wood-flipped" : "#wood-board");
    const pieces = [];
    [...points].forEach((letter, offset) => {
      const square = squareAt(offset);
      const button = this.buttons[this.placeOf(square)];
      button.dataset.square = square;
      button.setAttribute("aria-label", letter === "." ? square : `${square} ${book.say[letter]}`);
      button.setAttribute("aria-pressed", square === held);
      button.classList.toggle("live", live.includes(square));
      if (letter === ".") return;
      const [x, y] = this.centre(square);
      pieces.push(shape("use", { href: book.pieces[letter], x, y, "data-at": square }));
    });
    byId("pieces").replaceChildren(...pieces);
    const trail = last ? [[originOf(last), 11], [targetOf(last), 34]] : [];
    byId("trail").replaceChildren(...trail.map(([at, radius]) => this.circle(at, radius, "trail")));
    byId("marks").replaceChildren(...marks());
  }

  slide(move) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [[x, y], [toX, toY]] = [this.centre(originOf(move)), this.centre(targetOf(move))];
    const piece = byId("pieces").querySelector(`[data-at="${targetOf(move)}"]`);
    piece.parentNode.append(piece);
    const transform = [`translate(${x - toX}px, ${y - toY}px)`, "none"];
    piece.animate({ transform }, { duration: 200, easing: "ease-out" });
  }
}

