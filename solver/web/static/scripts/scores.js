// The engine's scores for the moves that are not proved. They are guesses, and look it.

import { given, toast } from "./page.js";
import { Query } from "./server.js";
import { state, watch } from "./state.js";
import { analysis } from "./thinking.js";

/** An easy position is proved in less, and needs no engine. */
const HEAD_START_MS = 300;

const scores = new Query("scores", { onEvent: warnOnce });
let askedFor = null;
let lastWarning = "";

const isOpen = (row) => row.kind === "open";

function warnOnce({ warning }) {
  if (warning && warning !== lastWarning) toast(warning);
  lastWarning = warning;
}

/** Each open row gets its `guess`. Those of which the same is proved are put in its order. */
export function withScores(rows) {
  const known = askedFor === state.node.fen && scores.latest?.moves;
  if (!known) return rows;
  const place = (row) =>
    isOpen(row) ? rows.findIndex(({ label }) => label === row.label) : rows.indexOf(row);
  const score = (row) => known[row.move]?.score ?? Number.MIN_SAFE_INTEGER;
  return rows
    .toSorted((one, other) => place(one) - place(other) || score(other) - score(one))
    .map((row) => (isOpen(row) ? { ...row, guess: known[row.move] } : row));
}

function ask(fen) {
  const moves = askedFor === fen ? analysis()?.moves.filter(isOpen) : null;
  if (moves?.length) scores.start({ fen, moves: moves.map((row) => row.move) });
}

watch(() => {
  const fen = given.hasEngine && state.mode !== "play" && analysis() ? state.node.fen : null;
  if (fen === askedFor) return;
  askedFor = fen;
  scores.start(null);
  if (fen) setTimeout(ask, HEAD_START_MS, fen);
});
