// The moves played, with their variations and comments, and the buttons that step through them.

import { blackMoves } from "/board/points.js";
import { pieceIcon } from "/board/shapes.js";
import { Stepper, keepInView } from "/board/stepper.js";
import { navigate } from "./address.js";
import { goTo, isSettingUp } from "./game.js";
import { byId, make, refill, say } from "./page.js";
import { changed, state, watch } from "./state.js";
import { cutOff, lineThrough, nodesOf, pathTo } from "./tree.js";

/** In a game against xq, neither the moves that were taken back nor a record's solution. */
const lineToStep = () => (state.end ? pathTo(state.end) : lineThrough(state.node));
const stepper = new Stepper((ply) => goTo(lineToStep()[ply - 1] ?? state.root));
const comment = (node) => node.comment && make("q", {}, node.comment);

function moveElements(node, places, needsNumber) {
  const number = node.ply % 2 ? `${(node.ply + 1) / 2}.` : needsNumber && `${node.ply / 2}…`;
  const properties = {
    className: blackMoves(node.fen) ? "move red" : "move black",
    "data-key": places.get(node),
    "aria-current": node === state.node,
    onclick: () => goTo(node),
  };
  const text = node.text ?? node.move;
  return [make("button", properties, number && make("small", {}, number), text), comment(node)];
}

/** The main line below `from`, each move followed by the variations that replace it. */
function lineElements(from, places, isInterrupted) {
  const elements = [];
  for (let node = from; node.children.length; node = node.children[0]) {
    const [main, ...others] = node.children;
    elements.push(...moveElements(main, places, isInterrupted));
    for (const other of others) {
      const line = [...moveElements(other, places, true), ...lineElements(other, places, false)];
      elements.push(make("span", { className: "variation" }, line));
    }
    isInterrupted = others.length > 0;
  }
  return elements;
}

function showMoves() {
  const { root, node } = state;
  // What lies ahead may be the solution, so a game against xq lists only what has been played.
  const isPractice = state.mode === "play";
  const nodes = isPractice ? [root, ...lineToStep()] : nodesOf(root);
  const drawn = [root.fen, nodes.map((at) => [at.ply, at.text, at.comment]), nodes.indexOf(node)];
  // The buttons belong to these very nodes, so an equal tree from an address is drawn again.
  const isRedrawn = refill(byId("played"), [root.serial, isPractice, drawn], () => {
    const places = new Map(nodes.map((at, place) => [at, place]));
    if (isPractice) return nodes.slice(1).flatMap((at) => moveElements(at, places, false)[0]);
    const help = nodes.length === 1 && make("p", { className: "help" }, say("tryMoves"));
    return [comment(root), ...lineElements(root, places, false), help];
  });
  if (isRedrawn) keepInView(byId("played"), byId("played").querySelector('[aria-current="true"]'));
}

byId("flip").after(stepper.buttons);
stepper.listen(document.documentElement);
byId("flip").onclick = () => changed({ flip: !state.flip });
byId("prune").onclick = () => {
  cutOff(state.node);
  navigate({ node: state.node.parent });
};

watch(() => {
  if (isSettingUp()) return stepper.show({ texts: [], ply: 0, locked: true });
  const { node } = state;
  showMoves();
  stepper.show({ texts: lineToStep().map((at) => at.move), ply: node.ply });
  byId("prune").disabled = !node.parent;
  const isBlack = blackMoves(node.fen);
  const side = say(isBlack ? "blackMoves" : "redMoves");
  byId("turn").title = side;
  refill(byId("turn"), isBlack, () => [pieceIcon(isBlack ? "k" : "K"), make("span", {}, side)]);
});
