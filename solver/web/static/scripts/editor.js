// Setting up a position: pieces go anywhere, and the server says at once what is wrong.

import { withPointNames } from "/board/keypad.js";
import {
  EMPTY,
  afterMove,
  blackMoves,
  fenOf,
  originOf,
  pieceAt,
  pointsOf,
  squareAt,
  targetOf,
  withPiece,
} from "/board/points.js";
import { navigate } from "./address.js";
import { isSettingUp, openPosition } from "./game.js";
import { byId, given, make, refill, say, write } from "./page.js";
import { Palette } from "./palette.js";
import { doubtfulPoints } from "./picture.js";
import { Query } from "./server.js";
import { changed, state, watch } from "./state.js";

const faults = new Query("faults", { onEvent: (event) => (findings = event) });
const palette = new Palette(byId("palette"), { onChoose: takeUp, onDrop: dropOn });
/** The last answer stays up until the next, so that the panel does not flicker. */
let findings = { faults: [], cures: [] };
let board;

const points = () => pointsOf(state.draft);
const freePoints = (letter) => given.homes[letter].filter((at) => pieceAt(points(), at) === EMPTY);

export function useBoard(shared) {
  board = shared;
}

export const editorInput = {
  onMove: shift,
  onRefuse: (origin, square) => (square ? shift(origin + square) : put(EMPTY, origin)),
  onHold(square) {
    if (square) palette.chosen = null;
    changed();
  },
  onChoose: (square) => palette.chosen && put(palette.chosen, square),
};

export function editorView() {
  const { chosen } = palette;
  const movable = {};
  [...points()].forEach((letter, offset) => {
    if (letter !== EMPTY && chosen !== EMPTY) movable[squareAt(offset)] = freePoints(letter);
  });
  const homes = chosen && chosen !== EMPTY ? freePoints(chosen) : [];
  const marked = faults.latest?.faults ?? [];
  const marks = [
    ...homes.map((square) => ({ square, kind: "target" })),
    ...doubtfulPoints().map((square) => ({ square, kind: "threat", label: "?" })),
    ...marked.flatMap(({ squares, kind }) => squares.map((square) => ({ square, kind }))),
  ];
  return { points: points(), movable, marks };
}

/** Leave the editor for `mode`. An untouched position keeps its moves. */
export function finishSetUp(mode, changes = {}) {
  palette.chosen = null;
  if (state.draft === state.node?.fen && !state.root.isIllegal) navigate({ mode, ...changes });
  else openPosition(state.draft, { mode, ...changes });
}

export const isDraftLegal = () => findings.legal;

function setPoints(changedPoints) {
  navigate({ draft: fenOf(changedPoints, blackMoves(state.draft)) });
}

function shift(move) {
  if (originOf(move) !== targetOf(move)) setPoints(afterMove(points(), move));
}

/** A side has one general, so putting him down takes him from where he stood. */
function put(letter, square) {
  const others = "Kk".includes(letter) ? points().replaceAll(letter, EMPTY) : points();
  setPoints(withPiece(others, square, letter));
}

function takeUp(letter) {
  const { held } = board;
  board.hold(null);
  if (letter === EMPTY && held) {
    palette.chosen = null;
    put(EMPTY, held);
  }
  changed();
}

function dropOn(letter, pointer) {
  const square = board.squareUnder(pointer);
  if (square) put(letter, square);
  else changed();
}

function faultElements() {
  const named = (text) => withPointNames(text, state.flip);
  const cureButton = ({ text, fen, turns }) => {
    const onclick = () => navigate({ draft: fen, flip: turns ? !state.flip : state.flip });
    return make("button", { className: "plain", onclick }, text);
  };
  return [
    ...findings.faults.map(({ text, kind }) =>
      make("p", { className: `fault ${kind}` }, named(text)),
    ),
    ...findings.cures.map(cureButton),
  ];
}

function help() {
  if (board.held) return say("heldHelp");
  if (palette.chosen) return say(palette.chosen === EMPTY ? "removeHelp" : "placeHelp");
  return say("setUpHelp");
}

for (const button of byId("side").children) {
  button.onclick = () => navigate({ draft: fenOf(points(), button.dataset.side === "b") });
}
byId("editor-flip").onclick = () => changed({ flip: !state.flip });
byId("empty").onclick = () => navigate({ draft: given.boards.empty, picture: null });
byId("opening").onclick = () => navigate({ draft: given.boards.start, picture: null });
byId("example").onclick = () => navigate({ draft: given.boards.example, picture: null });
byId("done").onclick = () => finishSetUp("analyse");
addEventListener("keydown", (event) => {
  if (!isSettingUp() || event.target.closest("dialog, input") || event.ctrlKey || event.metaKey)
    return;
  const square = board.held ?? event.target.dataset.square;
  if (square && ["Delete", "Backspace"].includes(event.key)) put(EMPTY, square);
  if (event.key === "Escape") palette.chosen = null;
});

watch(() => faults.want(isSettingUp() ? { fen: state.draft } : null), { live: true });
watch(() => {
  if (!isSettingUp()) return;
  palette.show(points(), state.flip);
  write("editor-help", help());
  refill(byId("faults"), [findings, state.flip], faultElements);
  byId("done").disabled = !isDraftLegal();
  for (const button of byId("side").children) {
    button.setAttribute("aria-pressed", state.draft.endsWith(button.dataset.side));
  }
});
