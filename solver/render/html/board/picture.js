// The drawing of a board: it shows what it is told to, and takes no input.

import { EMPTY, offsetOf, originOf, pieceAt, squareAt, targetOf } from "./points.js";
import { boardSettings } from "./settings.js";
import { arrowShape, badgeShape, circleShape, pieceShape, shape } from "./shapes.js";

const { step: STEP, margin: MARGIN } = boardSettings;
const WIDTH = 8 * STEP + 2 * MARGIN;
const HEIGHT = 9 * STEP + 2 * MARGIN;
const RING = 29.5;
const SLIDE_MS = 180;

export class Picture {
  #grid = shape("use");
  #under = shape("g");
  #pieces = shape("g", { class: "xq-pieces" });
  #over = shape("g");
  #view = {};

  constructor() {
    const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true };
    this.svg = shape("svg", attributes, this.#grid, this.#under, this.#pieces, this.#over);
  }

  /** The CSS `inset` of the area that the ninety points share out evenly. */
  static inset() {
    const edge = 100 * (MARGIN - STEP / 2);
    return `${edge / HEIGHT}% ${edge / WIDTH}%`;
  }

  /** A square's number as it is seen, from the top left. */
  placeOf(square) {
    return this.#view.flip ? 89 - offsetOf(square) : offsetOf(square);
  }

  /** The square under a pointer, or null off the board. */
  squareUnder(pointer) {
    const [col, row] = this.#inside(pointer).map((at) => Math.round((at - MARGIN) / STEP));
    if (col < 0 || col > 8 || row < 0 || row > 9) return null;
    return squareAt(this.#view.flip ? 89 - (row * 9 + col) : row * 9 + col);
  }

  /** `held` is the square of a lifted piece, and `targets` are where it may go. */
  draw(view, held, targets) {
    const before = this.#view;
    this.#view = view;
    this.#grid.setAttribute("href", view.flip ? "#xq-from-black" : "#xq-from-red");
    // Pieces that stay are left alone, so that a new arrow does not cut a slide short.
    if (["points", "flip", "pieces"].some((key) => view[key] !== before[key])) this.#drawPieces();
    this.#under.replaceChildren(...this.#trail(), ...this.#glows(held));
    const marks = [...(view.marks ?? []), ...targets.map((square) => ({ square, kind: "target" }))];
    const badges = marks.filter((mark) => mark.label);
    this.#over.replaceChildren(
      ...marks.filter((mark) => !mark.label).map((mark) => this.#mark(mark)),
      ...(view.arrows ?? []).map((arrow) => this.#arrow(arrow)),
      ...badges.map((badge) => this.#badge(badge)),
    );
  }

  /** Let the piece that has just made `move` be seen to travel. */
  slide(move) {
    const piece = this.#raised(targetOf(move));
    if (!piece || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [[x, y], [toX, toY]] = [this.#centre(originOf(move)), this.#centre(targetOf(move))];
    const transform = [`translate(${x - toX}px, ${y - toY}px)`, "none"];
    piece.animate({ transform }, { duration: SLIDE_MS, easing: "ease-out" });
  }

  /** Put the piece of `square` under a pointer, or without one back on its point. */
  carry(square, pointer) {
    const piece = this.#raised(square);
    const [x, y] = pointer ? this.#inside(pointer) : this.#centre(square);
    piece?.setAttribute("x", x);
    piece?.setAttribute("y", y);
  }

  #raised(square) {
    const piece = this.#pieces.querySelector(`[data-at="${square}"]`);
    if (piece?.nextSibling) this.#pieces.append(piece);
    return piece;
  }

  #inside({ clientX, clientY }) {
    const box = this.svg.getBoundingClientRect();
    return [((clientX - box.x) * WIDTH) / box.width, ((clientY - box.y) * HEIGHT) / box.height];
  }

  #centre(square) {
    const place = this.placeOf(square);
    return [MARGIN + (place % 9) * STEP, MARGIN + Math.floor(place / 9) * STEP];
  }

  #isOccupied(square) {
    return pieceAt(this.#view.points, square) !== EMPTY;
  }

  #drawPieces() {
    const pieces = [];
    [...this.#view.points].forEach((letter, offset) => {
      if (letter === EMPTY) return;
      const piece = pieceShape(letter, this.#centre(squareAt(offset)), this.#view.pieces);
      piece.dataset.at = squareAt(offset);
      pieces.push(piece);
    });
    this.#pieces.replaceChildren(...pieces);
  }

  #trail() {
    const { last } = this.#view;
    if (!last) return [];
    return [
      circleShape(this.#centre(originOf(last)), 13, "xq-trail"),
      circleShape(this.#centre(targetOf(last)), 34, "xq-trail"),
    ];
  }

  #glows(held) {
    const glows = [];
    if (this.#view.check) glows.push(circleShape(this.#centre(this.#view.check), 48, "xq-check"));
    if (held) glows.push(circleShape(this.#centre(held), 35, "xq-held"));
    return glows;
  }

  #mark({ square, kind }) {
    const [radius, form] = this.#isOccupied(square) ? [RING, "xq-ring"] : [9, "xq-dot"];
    return circleShape(this.#centre(square), radius, `${form} ${kind}`);
  }

  /** On its point, or at the shoulder of a piece or an arrow that is there. */
  #badge({ square, label, kind }) {
    const [x, y] = this.#centre(square);
    const isPointedAt = this.#view.arrows?.some(({ move }) => targetOf(move) === square);
    const isTaken = isPointedAt || this.#isOccupied(square);
    return badgeShape(isTaken ? [x + 18, y - 20] : [x, y], label, kind);
  }

  #arrow({ move, kind }) {
    const [from, to] = [originOf(move), targetOf(move)];
    const clear = { tail: this.#isOccupied(from) ? 18 : 0, tip: this.#isOccupied(to) ? 14 : 0 };
    return arrowShape(this.#centre(from), this.#centre(to), clear, kind);
  }
}
