// A board to look at, or to move pieces on by mouse, finger or keyboard. It knows no rules.

import "./taps.js";
import { followPress } from "./dragging.js";
import { Keypad } from "./keypad.js";
import { Picture } from "./picture.js";
import { afterMove, originOf, targetOf } from "./points.js";
import { boardSettings } from "./settings.js";

export class Board {
  /** The square of the piece that is lifted, or null. */
  held = null;
  #picture = new Picture();
  #keypad = null;
  #handlers;
  #view = {};
  #pressWasHandled = false;
  #dropping = false;

  /**
   * Without `handlers` the board is only a picture. Each of them is optional:
   * - `onMove(move)`: a piece was put on one of its targets;
   * - `onRefuse(origin, square)`: it was put elsewhere, or dragged off the board (null);
   * - `onHold(square)`: a piece was lifted, or let go (null);
   * - `onChoose(square)`: a point was chosen that lifts nothing, with nothing held.
   */
  constructor(element, handlers) {
    this.#handlers = handlers;
    element.classList.add("xq-board");
    element.setAttribute("role", handlers ? "group" : "img");
    element.setAttribute("aria-label", boardSettings.say.board);
    element.replaceChildren(this.#picture.svg);
    if (handlers) element.append(this.#listen());
  }

  /**
   * Only `points` is needed.
   * - `flip`: Black at the bottom; `pieces`: "characters" or "letters";
   * - `last`: the move that led here; `check`: the square of a general in check;
   * - `movable`: for each square whose piece can be lifted, a list of where it may go;
   * - `arrows`: `{move, kind}`; `marks`: `{square, kind}`, which with a `label` is a badge;
   * - `dragOnly`: a piece moves only if it is dragged, and a tap on it is for `onChoose`;
   * - `still`: nothing is to be chosen, so the arrow keys are left to the page.
   */
  show(view) {
    const before = this.#view;
    this.#view = view;
    if (view.points !== before.points || !this.#canLift(this.held)) this.held = null;
    if (view.dragOnly && !before.dragOnly) this.held = null;
    this.#draw();
    if (this.#dropping || !before.points || view.points === before.points) return;
    if (view.last && afterMove(before.points, view.last) === view.points) {
      this.#picture.slide(view.last);
    } else if (before.last && afterMove(view.points, before.last) === before.points) {
      this.#picture.slide(targetOf(before.last) + originOf(before.last));
    }
  }

  hold(square) {
    if (square === this.held) return;
    this.held = square;
    this.#draw();
    this.#handlers.onHold?.(square);
  }

  focus() {
    this.#keypad.focus();
  }

  squareUnder(pointer) {
    return this.#picture.squareUnder(pointer);
  }

  #canLift(square) {
    return square in (this.#view.movable ?? {});
  }

  #targets() {
    return this.held ? this.#view.movable[this.held] : [];
  }

  #draw() {
    this.#picture.draw(this.#view, this.held, this.#targets());
    this.#keypad?.label(this.#view, this.held, this.#targets());
  }

  #listen() {
    this.#keypad = new Keypad();
    const { element } = this.#keypad;
    element.style.inset = Picture.inset();
    element.onpointerdown = (event) => this.#press(event);
    // A mouse leaves no focus on the board, so that the arrow keys still step through moves.
    element.onmousedown = (event) => {
      event.preventDefault();
      document.activeElement?.blur();
    };
    element.onclick = ({ target, detail }) => {
      const byPointer = detail > 0;
      if (byPointer && this.#pressWasHandled) return;
      if (target.dataset.square) this.#choose(target.dataset.square);
    };
    return element;
  }

  // A press that may become a drag lifts its piece at once. Any other waits for its click,
  // because a finger may be starting to scroll.
  #press(event) {
    const { square } = event.target.dataset;
    if (!event.isPrimary || event.button !== 0) return;
    this.#pressWasHandled = this.#canLift(square) && !this.#targets().includes(square);
    if (!this.#pressWasHandled) return;
    const wasHeld = square === this.held;
    this.hold(square);
    followPress(event, {
      onDrag: (pointer) => this.held === square && this.#picture.carry(square, pointer),
      onDrop: (pointer) => this.#drop(square, this.squareUnder(pointer)),
      onTap: () => (this.#view.dragOnly ? this.#choose(square) : wasHeld && this.hold(null)),
      onCancel: () => this.#picture.carry(square, null),
    });
  }

  #drop(origin, square) {
    this.#picture.carry(origin, null);
    if (this.held !== origin || square === origin) return;
    this.#dropping = true;
    this.#put(square);
    this.#dropping = false;
  }

  #choose(square) {
    if (this.#view.dragOnly) {
      this.hold(null);
      this.#handlers.onChoose?.(square);
    } else if (square === this.held) this.hold(null);
    else if (this.#targets().includes(square)) this.#put(square);
    else if (this.#canLift(square)) this.hold(square);
    else if (this.held) this.#put(square);
    else this.#handlers.onChoose?.(square);
  }

  #put(square) {
    const [origin, allowed] = [this.held, this.#targets().includes(square)];
    this.hold(null);
    if (allowed) this.#handlers.onMove?.(origin + square);
    else this.#handlers.onRefuse?.(origin, square);
  }
}
