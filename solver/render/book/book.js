// The player: it draws an attempt, and answers the student's moves and buttons.

import { Board } from "../html/board/board.js";
import { EMPTY, isRed, movableBy, originOf, pieceAt } from "../html/board/points.js";
import { filled } from "../html/board/settings.js";
import { Stepper } from "../html/board/stepper.js";
import { drawContents, makeContents, marks } from "./contents.js";
import { book, byId } from "./data.js";
import { DrillAttempt } from "./drill/drill.js";
import { Tables } from "./drill/tables.js";
import { MateAttempt } from "./mate.js";

const REPLY_MS = 550;
const SOLUTION_MS = 900;

const board = new Board(byId("board"), { onMove: play, onHold: lift, onRefuse: refuse, onChoose });
const stepper = new Stepper(stepTo);
let number, puzzle, attempt, timer;

function openPuzzle(wanted) {
  clearTimeout(timer);
  number = Math.min(Math.max(Math.floor(wanted) || 1, 1), book.puzzles.length);
  puzzle = book.puzzles[number - 1];
  attempt = puzzle.halves ? new DrillAttempt(puzzle, book.words) : new MateAttempt(puzzle);
  const name = [filled(book.say.puzzle, { number }), puzzle.title];
  byId("task").textContent = puzzle.task;
  byId("name").textContent = name.filter(Boolean).join(" · ");
  byId("name").title = puzzle.title;
  byId("grade").textContent = puzzle.grade;
  board.hold(null);
  draw();
  if (puzzle.halves) beginDrill(attempt);
}

async function beginDrill(drill) {
  // The tables come last in the file, so that the first puzzle need not wait for them.
  if (document.readyState === "loading") {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  }
  const tables = await Tables.load(book.tables, drill.puzzle.halves).catch(() => null);
  if (drill !== attempt) return;
  if (tables) replySoon(drill.begin(tables));
  else drill.tell("noTables", "bad");
  draw();
}

function tell(key, tone, values) {
  attempt.tell(key, tone, values);
  draw();
}

function lift(square) {
  if (square && attempt.remark.tone === "bad") tell("begin");
}

function refuse(origin, square) {
  const letter = square ? pieceAt(attempt.points, square) : EMPTY;
  if (square) tell(isOwn(letter) ? "stuck" : "illegal", "bad");
}

function onChoose(square) {
  if (attempt.phase === "playing" && isOwn(pieceAt(attempt.points, square))) tell("stuck", "bad");
}

function isOwn(letter) {
  return letter !== EMPTY && isRed(letter) !== puzzle.flip;
}

function play(move) {
  replySoon(attempt.play(move));
  settle();
}

function replySoon(reply) {
  if (!reply) return;
  timer = setTimeout(() => {
    reply();
    settle();
  }, REPLY_MS);
}

function settle() {
  if (attempt.isSolved) {
    marks.add(number, "solved");
    if (marks.all()[number] === "seen") attempt.tell(puzzle.halves ? "copiedDrill" : "copied", "good");
  }
  draw();
}

function takeBack() {
  clearTimeout(timer);
  attempt.takeBack();
  draw();
}

function hint() {
  attempt.hints += 1;
  if (attempt.hints > 1) marks.add(number, "seen");
  board.hold(null);
  tell(attempt.hints > 1 ? "hintMove" : "hintPiece", "", { move: attempt.recommended.text });
}

function showSolution() {
  marks.add(number, "seen");
  attempt.giveUp();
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
  const { phase, plies, shown } = attempt;
  drawBoard();
  drawRemark();
  byId("player").dataset.phase = phase;
  byId("retry").disabled = !attempt.canTakeBack;
  byId("retry").classList.toggle("main", phase === "wrong");
  byId("hint").disabled = phase !== "playing";
  byId("solution").disabled = phase === "waiting" || phase === "over";
  byId("previous").disabled = number === 1;
  byId("next").disabled = number === book.puzzles.length;
  byId("next").classList.toggle("main", phase === "over" && !byId("next").disabled);
  const names = phase === "over" && attempt.patterns;
  byId("patterns").textContent = names ? filled(book.say.pattern, { names }) : "";
  const texts = plies.map((ply) => ply.text).filter(Boolean);
  const { blackFirst } = puzzle;
  stepper.show({ texts, ply: Math.min(shown, texts.length), blackFirst, locked: !attempt.canStep });
  drawContents(number);
}

function drawRemark() {
  const { key, tone = "", values } = attempt.remark;
  const isInCheck = attempt.check && attempt.phase === "playing";
  const sentence = (isInCheck && book.say[`${key}InCheck`]) || book.say[key];
  const text = filled(sentence, { defender: puzzle.defender, left: attempt.movesLeft, ...values });
  // Screen readers speak it whenever it is written.
  if (byId("message").textContent !== text) byId("message").textContent = text;
  byId("message").className = tone;
}

function drawBoard() {
  const { phase, points, check, hints, plies, shown } = attempt;
  const last = plies[shown - 1]?.move;
  const view = { points, check, last, flip: puzzle.flip, still: attempt.canStep };
  if (phase === "playing" && hints) {
    const { move } = attempt.recommended;
    view.marks = [{ square: originOf(move), kind: "hint" }];
    if (hints > 1) view.arrows = [{ move, kind: "hint" }];
  }
  if (phase === "wrong" && shown === attempt.kept + 2) view.arrows = [{ move: last, kind: "bad" }];
  board.show({ ...view, movable: movableBy(phase === "playing" ? attempt.legalMoves : []) });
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

function start() {
  makeContents(go);
  byId("line").append(stepper.list, stepper.buttons);
  stepper.listen(document.documentElement);
  byId("hint").onclick = hint;
  byId("retry").onclick = (event) => {
    takeBack();
    if (event.detail === 0) board.focus();
  };
  byId("solution").onclick = showSolution;
  byId("restart").onclick = () => openPuzzle(number);
  byId("previous").onclick = () => go(number - 1);
  byId("next").onclick = (event) => {
    go(number + 1);
    if (event.detail === 0) board.focus();
  };
  byId("print").onclick = () => print();
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.target.closest("dialog")) return;
    if (attempt.phase === "wrong") takeBack();
    else board.hold(null);
  });
  const openLinked = () => openPuzzle(Number(location.hash.slice(1)));
  addEventListener("hashchange", openLinked);
  byId("player").hidden = false;
  openLinked();
}

start();
