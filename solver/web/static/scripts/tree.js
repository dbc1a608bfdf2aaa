// A position with its variations. A node is `{fen, move, text, comment, parent, children}`.

import { afterMove, blackMoves, fenOf, pointsOf } from "/board/points.js";

let treesMade = 0;

/** A root gains `isChecked` once the server has accepted it and named its moves. */
export function newTree(fen) {
  treesMade += 1;
  return { fen, serial: treesMade, ply: 0, parent: null, children: [] };
}

/** The child that `move` leads to, which is added if it is new. */
export function childOf(node, move, text) {
  let child = node.children.find((other) => other.move === move);
  if (!child) {
    const fen = fenOf(afterMove(pointsOf(node.fen), move), !blackMoves(node.fen));
    child = { fen, move, text, ply: node.ply + 1, parent: node, children: [] };
    node.children.push(child);
  }
  return child;
}

export function cutOff(node) {
  node.parent.children = node.parent.children.filter((other) => other !== node);
}

/** The nodes from the first move down to `node`. */
export function pathTo(node) {
  const path = [];
  for (let at = node; at.parent; at = at.parent) path.push(at);
  return path.reverse();
}

export const movesTo = (node) => pathTo(node).map((at) => at.move);

/** The path to `node`, and on along its main line. */
export function lineThrough(node) {
  const line = pathTo(node);
  for (let at = node.children[0]; at; at = at.children[0]) line.push(at);
  return line;
}

/** Every node, each before its children. */
export function nodesOf(root) {
  const [nodes, pending] = [[], [root]];
  while (pending.length) {
    const node = pending.pop();
    nodes.push(node);
    pending.push(...[...node.children].reverse());
  }
  return nodes;
}

/** As in PGN, variations follow in brackets the move that they replace: `a0a1(b0b1)a9a8`. */
export function writeMoves(root) {
  let written = "";
  for (let node = root; node.children.length; node = node.children[0]) {
    const [main, ...others] = node.children;
    written += main.move + others.map((other) => `(${other.move}${writeMoves(other)})`).join("");
  }
  return written;
}

export function readMoves(root, written) {
  const resumeAt = [];
  let node = root;
  for (const [token] of written.matchAll(/[a-i]\d[a-i]\d|[()]/g)) {
    if (token === "(") {
      resumeAt.push(node);
      node = node.parent ?? node;
    } else if (token === ")") {
      node = resumeAt.pop() ?? node;
    } else {
      node = childOf(node, token);
    }
  }
}

/** The tree as the server takes it: for each move, the place of its parent in `nodesOf`. */
export function flattened(root) {
  const nodes = nodesOf(root);
  const places = new Map(nodes.map((node, place) => [node, place]));
  return nodes.slice(1).map((node) => ({ parent: places.get(node.parent), move: node.move }));
}

/** The same with texts and comments, as the server gives it, added below `root`. */
export function grow(root, flat) {
  const nodes = [root];
  for (const { parent, move, text, comment } of flat) {
    nodes.push(Object.assign(childOf(nodes[parent], move, text), { comment }));
  }
  return root;
}
