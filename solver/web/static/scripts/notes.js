// Remarks on the position: check, what was wrong with the last move, the threat, key and pattern.

import { isReady, playLine, rules } from "./game.js";
import { byId, icon, make, refill, say } from "./page.js";
import { gameResult } from "./practice.js";
import { Query } from "./server.js";
import { changed, previewing, state, watch } from "./state.js";
import { analysis, analysisOf } from "./thinking.js";

// Who wins comes first: these searches wait for it, but not for long.
const PATIENCE_MS = 350;

const review = new Query("review");
const threat = new Query("threat");
const key = new Query("key");
let waitedFor = null;
let hasWaited = false;
let timer;
let reviewing = { node: null };

const isPractice = () => state.mode === "play";

/** The move to review. Against xq that is the user's own, also once it has been answered. */
function reviewed() {
  const { node, human } = state;
  return isPractice() && node.fen.endsWith(human) ? node.parent : node;
}

function notes() {
  if (!isReady()) return [];
  const found = [...(rules.latest?.notes ?? []), ...(review.latest?.notes ?? [])];
  // At the end of a game the heading has the ruling, and the position alone no longer counts.
  if (gameResult()) return [];
  if (isPractice()) return found.map(({ label, kind, text }) => ({ label, kind, text }));
  // The key brings the pattern at once. A longer mate has one when its analysis is over.
  const story = key.latest ?? analysis();
  return [...found, ...(story?.notes ?? []), ...(threat.latest?.notes ?? [])];
}

/** The arrows that are shown unasked: of a refutation, and of a threat. */
export const noteArrows = () => notes().flatMap((note) => (note.standing ? note.arrows : []));

function noteElement({ label, kind, text, arrows, marks, line }, place) {
  const parts = [make("b", { className: kind }, label), make("span", {}, text)];
  const common = { className: "note", "data-key": place, ...previewing({ arrows, marks }) };
  if (!line?.length)
    return make("p", arrows ? { ...common, tabIndex: 0 } : { className: "note" }, parts);
  return make(
    "button",
    { ...common, onclick: () => playLine(state.node, line) },
    parts,
    icon("right"),
  );
}

function waitOn(node) {
  if (node === waitedFor) return;
  [waitedFor, hasWaited] = [node, false];
  clearTimeout(timer);
  timer = setTimeout(() => {
    hasWaited = true;
    changed();
  }, PATIENCE_MS);
}

/** What was shown before the move is passed on as it first stood, so the review is asked once. */
function reviewOf(node) {
  if (!node?.parent) return null;
  if (reviewing.node !== node) {
    const before = analysisOf(node.parent.fen)?.result;
    const isKnown = before && before.at_least !== "loss";
    const known = isKnown ? { at_least: before.at_least, mate: before.mate ?? 0 } : null;
    reviewing = { node, request: { fen: node.parent.fen, move: node.move, known } };
  }
  return reviewing.request;
}

watch(
  () => {
    waitOn(state.node);
    const result = analysis()?.result;
    const mayAsk = isReady() && (hasWaited || result?.proved);
    const wantsIdeas = mayAsk && !isPractice();
    review.want(mayAsk || (isReady() && isPractice()) ? reviewOf(reviewed()) : null);
    threat.want(wantsIdeas ? { fen: state.node.fen } : null);
    key.want(
      wantsIdeas && result?.mate && result.exact
        ? { fen: state.node.fen, mate: result.mate }
        : null,
    );
  },
  { live: true },
);
byId("notes").dataset.empty = say("noNotes");
watch(() => refill(byId("notes"), notes(), () => notes().map(noteElement)));
