// One go at an ending, to be won or held. Every verdict on a move comes from the tables.

import { isRed } from "../../html/board/points.js";
import { boardSettings } from "../../html/board/settings.js";
import { Attempt } from "../attempt.js";
import {
  afterStep,
  checks,
  isAttacker,
  isInCheck,
  legalSteps,
  moveOf,
  offsetsWhere,
  stepOf,
} from "./moves.js";
import { Oracle, meritOf } from "./opponent.js";
import { isIdle, rulingOn } from "./repetition.js";
import { spelt } from "./spelling.js";

/** A draw is held after so many moves that neither check nor chase. */
const MOVES_TO_HOLD = 20;
/** A line that does not end in mate is shown for so many plies. */
const PLIES_SHOWN = 11;

export class DrillAttempt extends Attempt {
  patterns = "";
  #oracle;
  #words;
  #red;
  #mustWin;

  /** It waits until `begin`. */
  constructor(puzzle, words) {
    super(puzzle);
    [this.#words, this.#red, this.#mustWin] = [words, !puzzle.flip, puzzle.goal === "win"];
    this.phase = "waiting";
    this.tell("loading");
  }

  /** If the opponent is to move, returns the function that makes that move. */
  begin(tables) {
    this.#oracle = new Oracle(tables, this.#red);
    const invite = () => {
      this.phase = "playing";
      this.tell(this.#mustWin ? "beginWin" : "beginHold", "", { left: MOVES_TO_HOLD });
    };
    if (this.#opening === 0) return invite();
    return () => {
      this.#make(stepOf(this.puzzle.line[0]));
      invite();
    };
  }

  get legalMoves() {
    return legalSteps(this.#end, this.#red).map(moveOf);
  }

  get recommended() {
    const step = this.#printedStep() ?? this.#oracle.best(this.#end, this.#red, this.#counter).step;
    return this.#ply(this.#end, step);
  }

  /** Also a move that was right: a perpetual check may have to be undone further back. */
  get canTakeBack() {
    return this.phase === "wrong" || (this.phase === "playing" && this.plies.length > 1);
  }

  get canStep() {
    return this.phase === "wrong" || this.phase === "over";
  }

  takeBack() {
    if (this.phase === "playing") this.kept = this.plies.length - 2;
    super.takeBack();
  }

  play(move) {
    const [before, step] = [this.#end, stepOf(move)];
    const choices = this.#oracle.choices(before, this.#red);
    const { value } = choices.find((choice) => moveOf(choice.step) === move);
    this.kept = this.plies.length;
    this.#make(step);
    const said = { move: this.plies.at(-1).text };
    if (value.least < (this.#mustWin ? 1 : 0)) return this.#refute(value, said);
    if (this.#hasEnded()) return;
    this.phase = "waiting";
    return () => {
      this.#make(this.#printedStep() ?? this.#opponentsStep());
      if (this.#hasEnded()) return;
      this.phase = "playing";
      said.reply = this.plies.at(-1).text;
      if (this.#mustWin) this.#tellProgress(value, choices, said);
      else this.#tellHeld(isIdle(before, step), said);
    };
  }

  solutionFromHere() {
    const rest = this.#printedStep() ? this.puzzle.line.slice(this.plies.length).map(stepOf) : [];
    if (!rest.length) return this.#bestPlay(this.#red);
    let points = this.#end;
    return rest.map((step) => {
      const ply = this.#ply(points, step);
      points = afterStep(points, step);
      return ply;
    });
  }

  /** How many plies the opponent makes before the student's first. */
  get #opening() {
    return Number(this.puzzle.blackFirst === this.#red);
  }

  get #end() {
    return this.pointsAfter(this.plies.length);
  }

  /** Each ply as `{points, step, red}`, with the position before it. */
  get #turns() {
    let points = this.puzzle.points;
    return this.plies.map(({ move }) => {
      const turn = { points, step: stepOf(move) };
      points = afterStep(points, turn.step);
      return { ...turn, red: isRed(turn.points[turn.step[0]]) };
    });
  }

  get #counter() {
    const turns = this.#turns;
    return (points, red) => turns.filter((t) => t.points === points && t.red === red).length;
  }

  get #movesHeld() {
    const counts = ({ points, step, red }) => red === this.#red && isIdle(points, step);
    return this.#turns.filter(counts).length;
  }

  #ply(points, step) {
    const text = spelt(points, step, this.#words);
    return { move: moveOf(step), checks: checks(points, step), text };
  }

  #make(step) {
    this.add(this.#ply(this.#end, step));
  }

  /** The next move of the line that is printed as the answer, while the game follows it. */
  #printedStep() {
    const { line } = this.puzzle;
    const isFollowed = this.plies.every((ply, index) => ply.move === line[index]);
    return isFollowed && this.plies.length < line.length ? stepOf(line[this.plies.length]) : null;
  }

  #opponentsStep() {
    if (this.#mustWin) return this.#oracle.best(this.#end, !this.#red, this.#counter).step;
    return this.#oracle.mostTesting(this.#end, this.#counter).step;
  }

  /** Down to the mate, or else for a few moves. */
  #bestPlay(redFirst, most = PLIES_SHOWN) {
    const [plies, timesSeen] = [[], this.#counter];
    let [points, red] = [this.#end, redFirst];
    const isMate = this.#oracle.valueOf(points, red).length !== null;
    for (; isMate || plies.length < most; red = !red) {
      const isAttack = !isMate && !this.#mustWin && red !== this.#red && this.phase !== "wrong";
      const choice = isAttack
        ? this.#oracle.mostTesting(points, timesSeen)
        : this.#oracle.best(points, red, timesSeen);
      if (!choice) break;
      plies.push(this.#ply(points, choice.step));
      points = choice.after;
    }
    return plies;
  }

  #tellProgress(value, choices, said) {
    const fastest = choices.reduce((a, b) => (meritOf(b.value) > meritOf(a.value) ? b : a)).value;
    const { length: left } = this.#oracle.valueOf(this.#end, this.#red);
    if (left === null) return this.tell("winsByRule", "slow", said);
    const more = fastest.length === null ? 0 : value.length - fastest.length;
    if (more > 0) this.tell("winsSlower", "slow", { ...said, left, fastest: fastest.length - 1 });
    else this.tell("right", "good", { ...said, left });
  }

  #tellHeld(counts, said) {
    const values = { ...said, left: MOVES_TO_HOLD - this.#movesHeld };
    this.tell(counts ? "holds" : "holdsUncounted", counts ? "good" : "slow", values);
  }

  /** Returns the function that plays the answer. The rest of a mate can be stepped through. */
  #refute(value, said) {
    this.phase = "wrong";
    if (value.most >= (this.#mustWin ? 1 : 0)) return this.tell("unproved", "bad", said);
    const [before, line] = [this.#end, this.#bestPlay(!this.#red, 1)];
    const taken = before[stepOf(line[0].move)[1]];
    const values = { ...said, reply: line[0].text, left: value.length };
    if (value.length !== null) this.tell("getsMated", "bad", values);
    else if (value.most < 0) this.tell("losesByRule", "bad", values);
    else if (!isAttacker(taken)) this.tell("letsGo", "bad", values);
    else this.tell("losesPiece", "bad", { ...values, piece: boardSettings.names[taken] });
    this.plies.push(...line);
    return () => (this.shown += 1);
  }

  /** After a ply that keeps the result: ends the attempt if the game or the task is over. */
  #hasEnded() {
    const [points, last] = [this.#end, this.#turns.at(-1)];
    const isOpponents = (letter) => isAttacker(letter) && isRed(letter) !== this.#red;
    const ruling = this.#ruling(points, !last.red);
    const isStudents = ruling?.loser === (this.#red ? "red" : "black");
    if (!legalSteps(points, !last.red).length) {
      this.#succeed(isInCheck(points, !last.red) ? "checkmate" : "stalemate");
    } else if (ruling?.loser && !isStudents) {
      this.#succeed("wonByRule");
    } else if (this.#mustWin) {
      return false;
    } else if (isStudents) {
      this.phase = "wrong";
      this.tell(ruling.offence === "check" ? "perpetualCheck" : "perpetualChase", "bad");
    } else if (ruling) {
      this.#succeed("repeated");
    } else if (!offsetsWhere(points, isOpponents).length) {
      this.#succeed("disarmed");
    } else if (this.#movesHeld >= MOVES_TO_HOLD) {
      this.#succeed("heldOut");
    }
    return this.phase === "over" || this.phase === "wrong";
  }

  /** If the position stands for the third time, and the rules are clear. */
  #ruling(points, red) {
    if (this.#counter(points, red) < 2) return null;
    const turns = this.#turns;
    return rulingOn(turns.slice(turns.findIndex((t) => t.points === points && t.red === red)));
  }

  #succeed(key) {
    [this.phase, this.isSolved] = ["over", true];
    this.tell(key, "good", { left: MOVES_TO_HOLD });
  }
}
