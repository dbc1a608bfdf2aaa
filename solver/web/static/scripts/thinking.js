// The search for the position on the board, and what earlier searches proved.

import { isReady } from "./game.js";
import { given } from "./page.js";
import { Query } from "./server.js";
import { changed, state, watch } from "./state.js";
import { lineThrough, movesTo, nodesOf } from "./tree.js";

const LONGER = 6;
const POSITIONS_KEPT = 300;
const [STORAGE_KEY, LONG_SEARCHES_KEPT] = ["xq-long-searches", 20];
const [VARIATIONS, PLIES] = [64, 200];

/** By FEN: the best `analysis` so far, and the `seconds` of the last search that ran its course. */
const known = new Map();
const timeNeeded = new Map();
const search = new Query("analyse", { onEvent: learn });
let asked = null;

export const analysisOf = (fen) => known.get(fen)?.analysis;
export const analysis = () => (isReady() ? analysisOf(state.node.fen) : undefined);

/** While a search runs: when it `started`, and the `seconds` that it may take. */
export const thinking = () => (search.running ? asked : null);

export const longer = (seconds, times = LONGER) => Math.min(seconds * times, given.limits.seconds);

/** What the search had that found `analysisOf(fen)`. */
export const secondsSpentOn = (fen) => analysisOf(fen)?.seconds ?? 0;

export function thinkLonger() {
  const spent = known.get(state.node.fen)?.seconds;
  begin(spent ? longer(spent) : given.seconds);
  changed();
}

export function stopThinking() {
  search.stop();
  changed();
}

/** A new table may settle whatever was open. */
export function thinkAfresh() {
  known.clear();
  asked = null;
  search.start(null);
  changed();
}

function begin(seconds) {
  asked = { fen: state.node.fen, seconds, started: performance.now() };
  const [moves, variations] = [lineToTry(state.node), variationsOf(state.node)];
  search.start({ fen: asked.fen, seconds, moves, variations });
}

/** The record's other lines from here, as far as a search could use them. */
function variationsOf(node) {
  const ends = nodesOf(node).filter((at) => !at.children.length);
  return ends.slice(1, 1 + VARIATIONS).map((end) => movesTo(end).slice(node.ply, node.ply + PLIES));
}

/** The record's own line from here, or else the one that was proved a move earlier. */
function lineToTry(node) {
  if (node.children.length)
    return lineThrough(node)
      .slice(node.ply)
      .map((at) => at.move);
  const rows = analysisOf(node.parent?.fen)?.moves;
  return rows?.find((row) => row.move === node.move)?.continuation ?? [];
}

// A longer search may start from nothing, so it is shown only once it has caught up.
function learn(event, { fen, seconds }) {
  const before = known.get(fen);
  const hasCaughtUp = !before || event.knowledge >= before.analysis.knowledge;
  known.delete(fen);
  known.set(fen, {
    analysis: hasCaughtUp ? event : before.analysis,
    seconds: event.done ? seconds : before?.seconds,
  });
  if (known.size > POSITIONS_KEPT) known.delete(known.keys().next().value);
}

/** What longer searches have found outlives a reload. In other words or rules it is found again. */
function keepLongSearches() {
  const long = [...known].filter(([, { analysis }]) => analysis.seconds > given.seconds);
  const kept = { preferences: given.preferences, found: long.slice(-LONG_SEARCHES_KEPT) };
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
  } catch {
    // Without storage the search goes on from the server's store.
  }
}

function restoreLongSearches() {
  try {
    const { preferences, found } = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
    const isInSameWords = JSON.stringify(preferences) === JSON.stringify(given.preferences);
    for (const [fen, entry] of found) {
      if (isInSameWords) known.set(fen, entry);
      else timeNeeded.set(fen, entry.analysis.seconds);
    }
  } catch {
    // Nothing was kept.
  }
}

restoreLongSearches();
addEventListener("pagehide", keepLongSearches);
watch(
  () => {
    const fen = isReady() && state.online ? state.node.fen : null;
    if (fen === (asked?.fen ?? null)) return;
    if (fen && !known.get(fen)?.seconds) return begin(timeNeeded.get(fen) ?? given.seconds);
    asked = { fen };
    search.start(null);
  },
  { live: true },
);
