// The player: it draws an attempt, and answers the student's moves and buttons.

import { Board } from "../html/board/board.js";
import { EMPTY, isRed, movableBy, originOf, pieceAt } from "../html/board/points.js";
import { filled } from "../html/board/settings.js";
import { Stepper, keepInView } from "../html/board/stepper.js";
import { Attempt } from "./attempt.js";
import { Marks } from "./marks.js";

const REPLY_MS = 550;
const SOLUTION_MS = 900;

const byId = (id) => document.getElementById(id);
const book = JSON.parse(byId("data").textContent);
const marks = new Marks(book.id);
const board = new Board(byId("board"), { onMove: play, onHold: lift, onRefuse: refuse, onChoose });
const stepper = new Stepper(stepTo);
let number, puzzle, attempt, timer;

function tell(key, tone = "", values = {}) {
  const sentence = (attempt.check && book.say[`${key}InCheck`]) || book.say[key];
  const known = { defender: puzzle.defender, left: attempt.movesLeft };
  byId("message").textContent = filled(sentence, { ...known, ...values });
  byId("message").className = tone;
}

function openPuzzle(wanted) {
  clearTimeout(timer);
  number = Math.min(Math.max(Math.floor(wanted) || 1, 1), book.puzzles.length);
  puzzle = book.puzzles[number - 1];
  attempt = new Attempt(puzzle);
  const name = [filled(book.say.puzzle, { number }), puzzle.title];
  byId("task").textContent = puzzle.task;
  byId("name").textContent = name.filter(Boolean).join(" · ");
  byId("name").title = puzzle.title;
  byId("grade").textContent = puzzle.grade;
  board.hold(null);
  tell("begin");
  draw();
  keepInView(byId("contents"), byId("contents").children[number - 1]);
}

function lift(square) {
  if (square && byId("message").className === "bad") tell("begin");
}

function refuse(origin, square) {
  const letter = square ? pieceAt(attempt.points, square) : EMPTY;
  if (square) tell(isOwn(letter) ? "stuck" : "illegal", "bad");
}

// After a wrong move the board does nothing, so that a double click cannot skip the verdict.
function onChoose(square) {
  if (attempt.phase === "playing" && isOwn(pieceAt(attempt.points, square))) tell("stuck", "bad");
}

function isOwn(letter) {
  return letter !== EMPTY && isRed(letter) !== puzzle.flip;
}

function play(move) {
  const isFirst = attempt.plies.length === 0;
  const entry = attempt.play(move);
  if (attempt.phase === "wrong") tellWhyWrong(entry, isFirst && puzzle.first[move]);
  if (attempt.phase === "over") {
    marks.add(number, "solved");
    tell(marks.of(number) === "solved" ? entry.end : "copied", "good");
  }
  if (entry.reply) timer = setTimeout(() => defend(entry), REPLY_MS);
  draw();
}

function tellWhyWrong({ barred, reply }, named) {
  if (named) tell(named[0], "bad", { move: named[1], reply: named[2] });
  else if (barred) tell("barred", "bad");
  else tell(reply ? "held" : "missed", "bad");
}

function defend(entry) {
  attempt.answer(entry);
  if (attempt.phase === "playing") tell("right", "good", { reply: entry.reply.text });
  draw();
}

function takeBack() {
  clearTimeout(timer);
  attempt.takeBack();
  tell("begin");
  draw();
}

function hint() {
  attempt.hints += 1;
  if (attempt.hints > 1) marks.add(number, "seen");
  board.hold(null);
  tell(attempt.hints > 1 ? "hintMove" : "hintPiece", "", { move: attempt.recommended.text });
  draw();
}

function showSolution() {
  marks.add(number, "seen");
  attempt.giveUp();
  tell("shown");
  scrollTo(0, 0);
  (function playOn() {
    stepTo(attempt.shown + 1);
    if (attempt.shown < attempt.plies.length) timer = setTimeout(playOn, SOLUTION_MS);
  })();
}

function stepTo(ply) {
  clearTimeout(timer);
  attempt.shown = ply;
  draw();
}

function draw() {
  const { phase, rightPlies } = attempt;
  drawBoard();
  byId("player").dataset.phase = phase;
  // Every button keeps its place, so that the second half of a double click finds no other.
  byId("retry").disabled = phase !== "wrong";
  byId("retry").classList.toggle("main", phase === "wrong");
  byId("hint").disabled = phase !== "playing";
  byId("solution").disabled = phase === "waiting" || phase === "over";
  byId("previous").disabled = number === 1;
  byId("next").disabled = number === book.puzzles.length;
  byId("next").classList.toggle("main", phase === "over" && !byId("next").disabled);
  const named = phase === "over" && puzzle.patterns && attempt.followsMainLine;
  byId("patterns").textContent = named ? filled(book.say.pattern, { names: puzzle.patterns }) : "";
  stepper.show({
    texts: rightPlies.map((ply) => ply.text),
    ply: Math.min(attempt.shown, rightPlies.length),
    blackFirst: puzzle.flip,
    locked: phase !== "over",
  });
  drawContents();
}

function drawBoard() {
  const { phase, points, check, hints, plies, shown } = attempt;
  const last = plies[shown - 1]?.move;
  const view = { points, check, last, flip: puzzle.flip, still: phase === "over" };
  if (phase === "playing" && hints) {
    const { move } = attempt.recommended;
    view.marks = [{ square: originOf(move), kind: "hint" }];
    if (hints > 1) view.arrows = [{ move, kind: "hint" }];
  }
  const isRefuted = phase === "wrong" && plies.length === attempt.rightPlies.length + 2;
  if (isRefuted) view.arrows = [{ move: last, kind: "bad" }];
  board.show({ ...view, movable: movableBy(attempt.legalMoves) });
}

function drawContents() {
  [...byId("contents").children].forEach((button, index) => {
    const mark = marks.of(index + 1);
    const label = book.say[`${mark}Puzzle`] ?? book.say.puzzle;
    button.className = mark ?? "";
    button.title = filled(label, { number: index + 1 });
    button.setAttribute("aria-label", button.title);
    button.setAttribute("aria-current", index + 1 === number);
  });
  const counts = { solved: marks.count("solved"), total: book.puzzles.length };
  byId("progress").textContent = filled(book.say.progress, counts);
  byId("clear").textContent = marks.canRestore ? book.say.undoClear : book.say.clear;
  byId("clear").disabled = marks.isEmpty && !marks.canRestore;
}

// The address names the puzzle: a teacher can link to one, and Back returns to the one before.
function go(wanted) {
  try {
    if (wanted !== number) history.pushState(null, "", `#${wanted}`);
  } catch {
    // Some viewers do not let a page change its address.
  }
  openPuzzle(wanted);
  scrollTo(0, 0);
}

/** For a button whose second press does something else than its first. */
function onSingleClick(id, act) {
  byId(id).onclick = (event) => event.detail < 2 && act();
}

function start() {
  book.puzzles.forEach((_, index) => {
    const button = byId("contents").appendChild(document.createElement("button"));
    button.textContent = index + 1;
    button.onclick = () => go(index + 1);
  });
  byId("line").append(stepper.list, stepper.buttons);
  stepper.listen(document.documentElement);
  onSingleClick("hint", hint);
  onSingleClick("clear", () => {
    if (marks.canRestore) marks.restore();
    else marks.clear();
    drawContents();
  });
  byId("retry").onclick = (event) => {
    takeBack();
    if (event.detail === 0) board.focus();
  };
  byId("solution").onclick = showSolution;
  byId("restart").onclick = () => openPuzzle(number);
  byId("previous").onclick = () => go(number - 1);
  byId("next").onclick = () => go(number + 1);
  byId("print").onclick = () => print();
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    if (attempt.phase === "wrong") takeBack();
    else board.hold(null);
  });
  const openLinked = () => openPuzzle(Number(location.hash.slice(1)));
  addEventListener("hashchange", openLinked);
  byId("player").hidden = false;
  openLinked();
}

start();
