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
let justReached = null;
let hinted = null;

const isPractising = () => state.mode === "play" && isReady();
const isOver = () => Boolean(rules.latest?.ending || rules.latest?.ruling);
export const isUsersTurn = () => state.node.fen.endsWith(state.human);

/** xq moves at the end of a line, and after a move just made, but not while the user looks back. */
function isToAnswer() {
  if (!isPractising() || isUsersTurn() || !rules.latest || isOver()) return false;
  return !state.node.children.length || state.node === justReached;
}

export function expectAnswer() {
  justReached = state.node;
}

export function hintMarks() {
  const best = hinted === state.node && analysis()?.moves.find((row) => row.best);
  return best ? { arrows: [{ move: best.move, kind: "hint" }] } : {};
}

function answerSoon({ move, text, remark }) {
  const { node } = state;
  setTimeout(() => {
    if (state.node !== node || !isToAnswer()) return;
    justReached = null;
    goTo(Object.assign(childOf(node, move, text), { remark }));
  }, PAUSE_MS);
}

function status() {
  if (isOver()) return rules.latest.ending ?? rules.latest.ruling;
  if (!isUsersTurn()) return say(isToAnswer() ? "answering" : "lookingBack");
  return state.node.remark ?? say(state.human === "w" ? "youAreRed" : "youAreBlack");
}

byId("hint").onclick = () => {
  hinted = state.node;
  changed();
};
byId("take-back").onclick = () => {
  const { parent } = state.node;
  navigate({ node: (isUsersTurn() && parent.parent) || parent });
};
byId("swap").onclick = () => {
  expectAnswer();
  navigate({ human: state.human === "w" ? "b" : "w", flip: state.human === "w" });
};

watch(() => {
  reply.want(isToAnswer() ? { fen: state.root.fen, moves: movesTo(state.node) } : null);
  if (!isPractising()) return;
  write("practice-text", status());
  byId("hint").disabled = !isUsersTurn() || !analysis()?.moves.some((row) => row.best);
  byId("take-back").disabled = !state.node.parent;
});
