// Playing against xq, which answers each move with the best that it can prove.

import { navigate } from "./address.js";
import { goTo, isReady, rules } from "./game.js";
import { byId, say, write } from "./page.js";
import { Query } from "./server.js";
import { changed, state, watch } from "./state.js";
import { analysis } from "./thinking.js";
import { childOf, movesTo } from "./tree.js";

// So that the user's own move is seen before the answer.
const PAUSE_MS = 400;

const reply = new Query("reply", { onEvent: answerSoon });
let hinted = null;

const isPractising = () => state.mode === "play" && isReady();
const isOver = () => Boolean(rules.latest?.ending || gameResult());
const isUsers = (node) => node.fen.endsWith(state.human);
export const isUsersTurn = () => isUsers(state.node);

/** If the game has ended by repetition: what the heading is to show. */
export const gameResult = () => (isPractising() && rules.latest?.result) || null;

/** xq moves at the end of the game, but not while the user looks back. */
function isToAnswer() {
  if (!isPractising() || isUsersTurn() || !rules.latest || isOver()) return false;
  return state.node === state.end;
}

/** The game goes on from the board's position, and what came after that is no part of it. */
export function expectAnswer() {
  state.end = state.node;
}

/** The latest earlier position in which the user was to move. */
function lastTurn() {
  const { parent } = state.node;
  return parent && (isUsers(parent) ? parent : parent.parent);
}

/** A position that is not on the way to the game's end begins another game. */
function followGame() {
  let at = state.end;
  while (at && at !== state.node) at = at.parent;
  if (state.mode !== "play") state.end = null;
  else if (!at) expectAnswer();
}

export function hintMarks() {
  const best = hinted === state.node && analysis()?.moves.find((row) => row.best);
  return best ? { arrows: [{ move: best.move, kind: "hint" }] } : {};
}

function answerSoon({ move, text, remark }) {
  const { node } = state;
  setTimeout(() => {
    if (state.node !== node || !isToAnswer()) return;
    state.end = Object.assign(childOf(node, move, text), { remark });
    goTo(state.end);
  }, PAUSE_MS);
}

function status() {
  if (isOver()) return rules.latest.ending ?? say("repeated");
  if (!isUsersTurn()) return say(isToAnswer() ? "answering" : "lookingBack");
  return state.node.remark ?? say(state.human === "w" ? "youAreRed" : "youAreBlack");
}

byId("hint").onclick = () => {
  hinted = state.node;
  changed();
};
byId("take-back").onclick = () => navigate({ node: lastTurn(), end: lastTurn() });
byId("swap").onclick = () => {
  expectAnswer();
  navigate({ human: state.human === "w" ? "b" : "w", flip: state.human === "w" });
};

watch(followGame, { live: true });
watch(() => {
  reply.want(isToAnswer() ? { fen: state.root.fen, moves: movesTo(state.node) } : null);
  if (!isPractising()) return;
  write("practice-text", status());
  byId("hint").disabled = isOver() || !isUsersTurn() || !analysis()?.moves.some((row) => row.best);
  byId("take-back").disabled = !lastTurn();
});
