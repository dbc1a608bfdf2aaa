// A board with a stepper, to look through one line.

import { Board } from "./board.js";
import { afterMove, blackMoves, pointsOf } from "./points.js";
import { Stepper } from "./stepper.js";

export class LineViewer {
  #board;
  #stepper = new Stepper((ply) => this.goTo(ply));
  #line;

  constructor(element) {
    const picture = document.createElement("div");
    this.#board = new Board(picture);
    this.#stepper.listen(element);
    element.classList.add("xq-line");
    element.tabIndex = 0;
    element.replaceChildren(picture, this.#stepper.buttons, this.#stepper.list);
  }

  /**
   * Only `fen` is needed. `moves` are ICCS, and `texts` the same as people read them. `ply` of
   * them are made at first. `checks`, `arrows` and `marks` give by ply what `Board.show` takes.
   * Where `arrows` has nothing for a ply, the next move is drawn.
   */
  show(line) {
    this.#line = { moves: [], ...line };
    this.goTo(line.ply ?? 0);
  }

  goTo(ply) {
    const { fen, moves, texts = moves, flip, checks, arrows, marks } = this.#line;
    const next = ply < moves.length ? [{ move: moves[ply], kind: "next" }] : [];
    this.#board.show({
      points: moves.slice(0, ply).reduce(afterMove, pointsOf(fen)),
      flip,
      last: moves[ply - 1],
      check: checks?.[ply],
      arrows: arrows?.[ply] ?? next,
      marks: marks?.[ply],
    });
    this.#stepper.show({ texts, ply, blackFirst: blackMoves(fen) });
    this.#stepper.buttons.hidden = !moves.length;
  }
}
