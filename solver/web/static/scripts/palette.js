// The spare pieces, to tap and then place, or to drag on to the board.

import { followPress } from "/board/dragging.js";
import { EMPTY } from "/board/points.js";
import { boardSettings } from "/board/settings.js";
import { pieceIcon } from "/board/shapes.js";
import { icon, make, say } from "./page.js";

const LETTERS = [..."krncpab", ..."KRNCPAB"];

export class Palette {
  /** The letter of the piece in hand, `EMPTY` for the bin, or null. */
  chosen = null;
  #element;
  #handlers;
  #wasDragged = false;

  /** `onChoose(letter)` follows a change of `chosen`, and `onDrop(letter, pointer)` a drag. */
  constructor(element, handlers) {
    [this.#element, this.#handlers] = [element, handlers];
    for (const letter of LETTERS) {
      const button = this.#button(
        letter,
        boardSettings.names[letter],
        pieceIcon(letter),
        make("small"),
      );
      button.onpointerdown = (event) => event.button === 0 && this.#press(letter, event);
    }
    this.#button(EMPTY, say("remove"), icon("bin"));
  }

  /** Each piece shows how many like it are on the board, to compare with the diagram. */
  show(points, flip) {
    this.#element.classList.toggle("flipped", flip);
    for (const button of this.#element.children) {
      const { letter } = button.dataset;
      button.setAttribute("aria-pressed", letter === this.chosen);
      if (letter !== EMPTY) button.lastChild.textContent = points.split(letter).length - 1 || "";
    }
  }

  #button(letter, title, ...children) {
    const onclick = (event) => {
      if (event.detail > 0 && this.#wasDragged && letter !== EMPTY) return;
      this.#choose(letter === this.chosen ? null : letter);
    };
    const properties = { title, onclick, "aria-label": title, "data-letter": letter };
    return this.#element.appendChild(make("button", properties, children));
  }

  #choose(letter) {
    this.chosen = letter;
    this.#handlers.onChoose(letter);
  }

  #press(letter, press) {
    const carried = make("div", { id: "carried" }, pieceIcon(letter));
    const letGo = () => {
      carried.remove();
      this.chosen = null;
    };
    this.#wasDragged = false;
    followPress(press, {
      onDrag: ({ clientX, clientY }) => {
        if (!this.#wasDragged) {
          this.#wasDragged = true;
          this.#choose(letter);
          document.body.append(carried);
        }
        carried.style.translate = `${clientX}px ${clientY}px`;
      },
      onDrop: (pointer) => {
        letGo();
        this.#handlers.onDrop(letter, pointer);
      },
      onCancel: letGo,
    });
  }
}
