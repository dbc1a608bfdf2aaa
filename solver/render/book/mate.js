// One go at a mate. Every legal move and every answer comes from the book's data.

import { Attempt } from "./attempt.js";

const WRONG_MOVE = /^(\w{4})(\+?)(!?)(\w{4})?(\+?)$/;

export class MateAttempt extends Attempt {
  constructor(puzzle) {
    super(puzzle);
    this.stage = puzzle.stages[0];
    this.movesLeft = puzzle.mate;
  }

  get recommended() {
    return this.stage.right[0].ply;
  }

  get legalMoves() {
    return [...this.stage.right, ...this.#wrongMoves()].map(({ ply }) => ply.move);
  }

  /** The patterns are those of the main line; a dual may end in quite another way. */
  get patterns() {
    const main = recommendedLine(this.puzzle, this.puzzle.stages[0]);
    const isMain = this.plies.every((ply, index) => ply.move === main[index]?.move);
    return isMain ? this.puzzle.patterns : "";
  }

  play(move) {
    const isIt = ({ ply }) => ply.move === move;
    const right = this.stage.right.find(isIt);
    const entry = right ?? this.#wrongMoves().find(isIt);
    this.kept = this.plies.length;
    this.add(entry.ply);
    if (!right) return this.#refute(entry);
    if (right.end) {
      [this.phase, this.isSolved] = ["over", true];
      return this.tell(right.end, "good");
    }
    this.phase = "waiting";
    return () => this.#defend(right);
  }

  solutionFromHere() {
    return recommendedLine(this.puzzle, this.stage);
  }

  #refute({ ply, barred, reply }) {
    const named = this.kept === 0 && this.puzzle.first[ply.move];
    this.phase = "wrong";
    if (named) this.tell(named[0], "bad", { move: named[1], reply: named[2] });
    else if (barred) this.tell("barred", "bad");
    else this.tell(reply ? "held" : "missed", "bad");
    return reply && (() => this.add(reply));
  }

  #defend({ reply, next }) {
    this.add(reply);
    this.phase = "playing";
    this.stage = this.puzzle.stages[next];
    this.movesLeft -= 1;
    this.tell("right", "good", { reply: reply.text });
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
