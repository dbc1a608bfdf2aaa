// Buttons and keys that step through a line, and the list of its moves.

import { boardSettings } from "./settings.js";
import { iconShape } from "./shapes.js";

const STEP_ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
};
const STEP_KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

export class Stepper {
  buttons = document.createElement("div");
  list = document.createElement("ol");
  #onStep;
  #line = { texts: [], ply: 0 };

  /** Put `buttons` and `list` where they belong. `onStep(ply)` asks for that many moves made. */
  constructor(onStep) {
    this.#onStep = onStep;
    this.buttons.className = "xq-steps";
    this.list.className = "xq-moves";
    for (const [name, icon] of Object.entries(STEP_ICONS)) {
      const button = this.buttons.appendChild(document.createElement("button"));
      button.type = "button";
      Object.assign(button.dataset, { step: name, repeats: "" });
      button.title = boardSettings.say[name];
      button.setAttribute("aria-label", button.title);
      button.append(iconShape(icon));
      button.onclick = () => this.#step(name);
    }
  }

  /** Step on the arrow keys, Home and End, when they are pressed inside `scope`. */
  listen(scope) {
    scope.addEventListener("keydown", (event) => {
      const taken =
        event.defaultPrevented || event.target.closest("input, textarea, select, dialog");
      const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (taken || modified || !(event.key in STEP_KEYS) || this.#line.locked) return;
      event.preventDefault();
      this.#step(STEP_KEYS[event.key]);
    });
  }

  /** `texts` are the moves as written, and `ply` of them are made. `locked` forbids stepping. */
  show({ texts, ply, blackFirst = false, locked = false }) {
    const before = this.#line;
    this.#line = { texts, ply, blackFirst, locked };
    // An unchanged list is kept, and no button is truly disabled, so the keyboard keeps its place.
    if (String(texts) !== String(before.texts) || blackFirst !== before.blackFirst) this.#fill();
    for (const button of this.buttons.children) {
      button.setAttribute("aria-disabled", locked || this.#goal(button.dataset.step) === ply);
    }
    this.list.querySelectorAll("button").forEach((button, index) => {
      button.disabled = locked;
      button.setAttribute("aria-current", index + 1 === ply);
    });
    keepInView(this.list, this.list.querySelector('[aria-current="true"]'));
  }

  #goal(name) {
    const { texts, ply } = this.#line;
    const goal = { first: 0, back: ply - 1, forward: ply + 1, last: texts.length }[name];
    return Math.max(0, Math.min(goal, texts.length));
  }

  #step(name) {
    const goal = this.#goal(name);
    if (!this.#line.locked && goal !== this.#line.ply) this.#onStep(goal);
  }

  #fill() {
    this.list.replaceChildren();
    this.#line.texts.forEach((text, index) => {
      const opensTurn = index % 2 === 0;
      if (opensTurn)
        this.list.appendChild(document.createElement("li")).append(`${index / 2 + 1}.`);
      const button = this.list.lastChild.appendChild(document.createElement("button"));
      button.type = "button";
      button.textContent = text;
      button.className = opensTurn === this.#line.blackFirst ? "black" : "red";
      button.onclick = () => this.#onStep(index + 1);
    });
  }
}

/** Scroll `box` alone to show `item`: `scrollIntoView` would move the page, and the board with it. */
export function keepInView(box, item) {
  if (!item) return box.scrollTo(0, 0);
  const [outer, inner] = [box.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    box.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}
