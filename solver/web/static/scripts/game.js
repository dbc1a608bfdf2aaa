// The position on the board: what the rules say of it, and the ways to reach another.

import { withPointNames } from "/board/keypad.js";
import { navigate } from "./address.js";
import { toast } from "./page.js";
import { Query, ask } from "./server.js";
import { changed, state, watch } from "./state.js";
import { childOf, cutOff, flattened, movesTo, newTree, nodesOf } from "./tree.js";

/** `latest` has the legal `moves`, the general in `check`, and an `ending` or `result`, if any. */
export const rules = new Query("position");
const naming = new Query("name-moves", { onEvent: takeNames, onRefusal: backToSetUp });

export const isSettingUp = () => state.mode === "setup";

/** Whether there is a position to ask about. One from an address is checked first. */
export const isReady = () => !isSettingUp() && state.root.isChecked;

export function openPosition(fen, changes = {}) {
  const root = newTree(fen);
  navigate({ root, node: root, mode: "analyse", tab: "moves", record: null, ...changes });
}

export function goTo(node) {
  changed({ node, point: null, preview: null });
}

/** Play `plies`, each `{move, text}`, from a node. Stop after `shown` of them. */
export function playLine(from, plies, shown = plies.length) {
  const nodes = [from];
  for (const { move, text } of plies) nodes.push(childOf(nodes.at(-1), move, text));
  toast("");
  navigate({ node: nodes[shown], tab: state.tab === "attackers" ? "moves" : state.tab });
}

export function playMove(move) {
  playLine(state.node, [rules.latest.moves.find((legal) => legal.move === move)]);
}

export async function explainIllegal(move) {
  const objection = await ask("objection", { fen: state.node.fen, move });
  if (objection) toast(withPointNames(objection.text, state.flip));
}

function takeNames({ texts }) {
  const nodes = nodesOf(state.root).slice(1);
  nodes.forEach((node, place) => (node.text = texts[place]));
  for (const node of nodes) if (!node.text) cutOff(node);
  while (state.node.parent && !state.node.text) state.node = state.node.parent;
  if (naming.latest.fault) toast(naming.latest.fault);
  state.root.isChecked = true;
}

function backToSetUp() {
  changed({ mode: "setup", draft: state.root.fen, root: null, node: null });
}

watch(
  () => {
    const isUnchecked = !isSettingUp() && !state.root.isChecked && !state.root.isIllegal;
    naming.want(isUnchecked ? { fen: state.root.fen, nodes: flattened(state.root) } : null);
    rules.want(isReady() ? { fen: state.root.fen, moves: movesTo(state.node) } : null);
  },
  { live: true },
);
