// The one board of the page. It belongs to the editor while setting up, and to the game otherwise.

import { Board } from "/board/board.js";
import { movableBy, pointsOf } from "/board/points.js";
import { attackMarks } from "./attackers.js";
import { editorInput, editorView, useBoard } from "./editor.js";
import { explainIllegal, isSettingUp, playMove, rules } from "./game.js";
import { resultMarks } from "./legal.js";
import { noteArrows } from "./notes.js";
import { byId } from "./page.js";
import { expectAnswer, gameResult, hintMarks, isUsersTurn } from "./practice.js";
import { changed, state, watch } from "./state.js";

const gameInput = {
  onMove(move) {
    playMove(move);
    expectAnswer();
  },
  onRefuse: (origin, square) => square && explainIllegal(origin + square),
  onHold: () => changed(),
  onChoose(square) {
    if (state.mode === "play") return;
    if (square === state.point) changed({ point: null, tab: "moves" });
    else changed({ point: square, tab: "attackers" });
  },
};

const input = () => (isSettingUp() ? editorInput : gameInput);
const board = new Board(byId("board"), {
  onMove: (move) => input().onMove(move),
  onRefuse: (origin, square) => input().onRefuse(origin, square),
  onHold: (square) => input().onHold(square),
  onChoose: (square) => input().onChoose(square),
});

function markings() {
  if (state.mode === "play") return hintMarks();
  if (state.preview && !board.held) return state.preview;
  if (state.point) return attackMarks();
  const { arrows = [], marks } = resultMarks(board.held);
  const noted = board.held ? [] : noteArrows();
  const others = arrows.filter(({ move }) => !noted.some((arrow) => arrow.move === move));
  return { arrows: [...noted, ...others], marks };
}

function gameView() {
  const { node, mode } = state;
  const mayMove = mode !== "play" || (isUsersTurn() && !gameResult());
  const legal = (mayMove && rules.latest?.moves) || [];
  return {
    points: pointsOf(node.fen),
    last: node.move,
    check: rules.latest?.check,
    movable: movableBy(legal.map((ply) => ply.move)),
    dragOnly: mode !== "play" && state.tab === "attackers",
    ...markings(),
  };
}

useBoard(board);
addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  board.hold(null);
  changed({ point: null, preview: null, tab: state.point ? "moves" : state.tab });
});
watch(() => board.show({ ...(isSettingUp() ? editorView() : gameView()), flip: state.flip }), {
  live: true,
});
