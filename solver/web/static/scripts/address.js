// The address holds the position, its variations and the view, so reload and Back lose nothing.

import { given, say, toast } from "./page.js";
import { changed, state, watch } from "./state.js";
import { newTree, nodesOf, readMoves, writeMoves } from "./tree.js";

const MODES = ["setup", "analyse", "play"];
let isNewEntry = false;

/** Make a change that the Back button can undo. */
export function navigate(changes) {
  isNewEntry = true;
  changed({ point: null, preview: null, ...changes });
}

function address() {
  const { mode, root, node, draft, flip, human, end, collection, record } = state;
  const fields = {
    fen: root?.fen,
    moves: root && writeMoves(root),
    at: root && nodesOf(root).indexOf(node),
    mode: mode !== "analyse" && mode,
    draft: mode === "setup" && draft,
    human: mode === "play" && human,
    end: end && end !== node && nodesOf(root).indexOf(end),
    flip: flip && 1,
    collection,
    record: record !== null && record + 1,
  };
  const present = Object.entries(fields).filter(([, value]) => value);
  return `#${present.map(([name, value]) => `${name}=${value}`.replace(" ", "_")).join("&")}`;
}

const OTHER_LETTERS = { H: "N", E: "B", h: "n", e: "b" };

/** Anyone can type an address, so only what has the shape of a FEN is taken for one. */
function fenIn(text) {
  const [written, side] = (text ?? "").split(/[_ ]/);
  const board = written.replace(/[he]/gi, (letter) => OTHER_LETTERS[letter]);
  const ranks = board.replace(/[1-9]/g, (count) => ".".repeat(count));
  const isBoard = /^([.kabnrcp]{9}\/){9}[.kabnrcp]{9}$/i.test(ranks) && !board.includes(".");
  return isBoard ? `${board} ${side?.toLowerCase() === "b" ? "b" : "w"}` : null;
}

/** The state that the part of an address after `#` stands for, or null if it has no position. */
export function stateAt(hash) {
  const fields = Object.fromEntries(new URLSearchParams(hash));
  const [fen, draft] = [fenIn(fields.fen), fenIn(fields.draft)];
  if (!fen && !draft) return null;
  const root = fen && newTree(fen);
  if (root) readMoves(root, fields.moves ?? "");
  const collection = /^\w+$/.test(fields.collection ?? "") ? fields.collection : null;
  const isMode = MODES.includes(fields.mode) || (collection && fields.mode === "collection");
  const mode = isMode ? fields.mode : "analyse";
  return {
    root,
    node: root && (nodesOf(root)[Number(fields.at)] ?? root),
    mode: root ? mode : "setup",
    draft: draft ?? fen,
    flip: "flip" in fields,
    human: fields.human === "b" ? "b" : "w",
    end: (root && nodesOf(root)[Number(fields.end)]) ?? null,
    collection,
    record: collection && /^[1-9]\d*$/.test(fields.record) ? fields.record - 1 : null,
    point: null,
    preview: null,
  };
}

/** Returns whether the page was opened at a position. */
export function followAddress() {
  const read = () => {
    const found = stateAt(location.hash.slice(1));
    if (!found && /[#&](fen|draft)=/.test(location.hash)) toast(say("badAddress"));
    changed(found ?? { mode: "setup", draft: given.boards.empty });
    return Boolean(found);
  };
  addEventListener("popstate", read);
  watch(() => {
    const hash = address();
    try {
      if (hash !== location.hash)
        history[isNewEntry ? "pushState" : "replaceState"](null, "", hash);
    } catch {
      // Some browsers refuse very frequent changes. The next one catches up.
    }
    isNewEntry = false;
  });
  return read();
}
