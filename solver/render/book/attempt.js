// One go at one puzzle. Every legal move and every answer comes from the book's data.

import { afterMove, squareAt } from "../html/board/points.js";

const WRONG_MOVE = /^(\w{4})(\+?)(!?)(\w{4})?(\+?)$/;

export class Attempt {
  /** "playing", "waiting" for the reply to a right move, "wrong", or "over". */
  phase = "playing";
  /** Each is `{move, checks, text}`. A wrong move and its refutation have no text. */
  plies = [];
  /** How many of them are on the board. */
  shown = 0;
  hints = 0;

  constructor(puzzle) {
    this.puzzle = puzzle;
    this.stage = puzzle.stages[0];
    this.movesLeft = puzzle.mate;
  }

  get rightPlies() {
    return this.plies.filter((ply) => ply.text);
  }

  get recommended() {
    return this.stage.right[0].ply;
  }

  get points() {
    const moves = this.plies.slice(0, this.shown).map((ply) => ply.move);
    return moves.reduce(afterMove, this.puzzle.points);
  }

  /** The square of the general who is in check on the board, or null. */
  get check() {
    if (!(this.shown ? this.plies[this.shown - 1].checks : this.puzzle.inCheck)) return null;
    const blackIsToMove = (this.shown % 2 === 0) === this.puzzle.flip;
    return squareAt(this.points.indexOf(blackIsToMove ? "k" : "K"));
  }

  get legalMoves() {
    if (this.phase !== "playing") return [];
    const right = this.stage.right.map(({ ply }) => ply.move);
    return [...right, ...this.#wrongMoves().map(({ ply }) => ply.move)];
  }

  /** The patterns are those of the main line; a dual may end in quite another way. */
  get followsMainLine() {
    const main = recommendedLine(this.puzzle, this.puzzle.stages[0]);
    return this.plies.every((ply, index) => ply.move === main[index]?.move);
  }

  /** Make a legal move. Returns its entry in the data, with any `reply` still to be played. */
  play(move) {
    const isIt = ({ ply }) => ply.move === move;
    const right = this.stage.right.find(isIt);
    const entry = right ?? this.#wrongMoves().find(isIt);
    if (right) this.hints = 0;
    if (right) this.phase = right.end ? "over" : "waiting";
    else this.phase = "wrong";
    this.shown = this.plies.push(entry.ply);
    return entry;
  }

  answer({ reply, next }) {
    this.shown = this.plies.push(reply);
    if (this.phase === "wrong") return;
    this.phase = "playing";
    this.stage = this.puzzle.stages[next];
    this.movesLeft -= 1;
  }

  takeBack() {
    this.plies = this.rightPlies;
    this.shown = this.plies.length;
    this.phase = "playing";
  }

  /** Add the rest of the solution, without showing it yet. */
  giveUp() {
    this.takeBack();
    this.plies.push(...recommendedLine(this.puzzle, this.stage));
    this.phase = "over";
    this.hints = 0;
  }

  #wrongMoves() {
    return this.stage.wrong.split(" ").filter(Boolean).map(wrongMove);
  }
}

function wrongMove(written) {
  const [, move, checks, barred, reply, replyChecks] = written.match(WRONG_MOVE);
  return { ply: { move, checks }, barred, reply: reply && { move: reply, checks: replyChecks } };
}

function recommendedLine(puzzle, first) {
  const plies = [];
  for (let stage = first; stage; stage = puzzle.stages[stage.right[0].next]) {
    const { ply, reply } = stage.right[0];
    plies.push(ply);
    if (reply) plies.push(reply);
  }
  return plies;
}
