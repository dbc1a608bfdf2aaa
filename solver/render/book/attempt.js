// One go at one exercise: what a mate and a drill have in common.

import { afterMove, squareAt } from "../html/board/points.js";

/**
 * A subclass has `legalMoves`, `recommended`, `play(move)` and `solutionFromHere()`. If `play`
 * returns a function, that makes the opponent's reply.
 */
export class Attempt {
  /** "waiting" for the opponent, "playing", "wrong", or "over". */
  phase = "playing";
  /** Each is `{move, checks}`, and has a `text` if it is to be listed. */
  plies = [];
  /** How many of them are on the board. */
  shown = 0;
  /** In the phase "wrong": how many came before the wrong move. */
  kept = 0;
  hints = 0;
  isSolved = false;
  /** What the student is told: a sentence's key, its tone, and what fills its gaps. */
  remark = { key: "begin" };

  constructor(puzzle) {
    this.puzzle = puzzle;
  }

  get points() {
    return this.pointsAfter(this.shown);
  }

  /** The square of the general who is in check on the board, or null. */
  get check() {
    if (!(this.shown ? this.plies[this.shown - 1].checks : this.puzzle.inCheck)) return null;
    const blackIsToMove = (this.shown % 2 === 0) === this.puzzle.blackFirst;
    return squareAt(this.points.indexOf(blackIsToMove ? "k" : "K"));
  }

  get canTakeBack() {
    return this.phase === "wrong";
  }

  get canStep() {
    return this.phase === "over";
  }

  pointsAfter(count) {
    const moves = this.plies.slice(0, count).map((ply) => ply.move);
    return moves.reduce(afterMove, this.puzzle.points);
  }

  tell(key, tone = "", values = {}) {
    this.remark = { key, tone, values };
  }

  add(ply) {
    this.shown = this.plies.push(ply);
    this.hints = 0;
  }

  takeBack() {
    this.shown = this.plies.length = this.kept;
    this.phase = "playing";
    this.tell("begin");
  }

  /** Add the rest of the solution, without showing it yet. */
  giveUp() {
    if (this.phase === "wrong") this.takeBack();
    this.plies.push(...this.solutionFromHere());
    this.phase = "over";
    this.hints = 0;
    this.tell("shown");
  }
}
