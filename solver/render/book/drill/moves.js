// The rules of movement, as in `solver/rules/movegen.py`. A step is `[origin, target]`, in offsets.

import { EMPTY, isRed, offsetOf, originOf, squareAt, targetOf } from "../../html/board/points.js";

const STRAIGHT = [[-1, 0], [1, 0], [0, -1], [0, 1]];
const DIAGONAL = [[-1, -1], [-1, 1], [1, -1], [1, 1]];

export const rowOf = (at) => Math.floor(at / 9);
export const colOf = (at) => at % 9;
export const moveOf = ([origin, target]) => squareAt(origin) + squareAt(target);
export const stepOf = (move) => [offsetOf(originOf(move)), offsetOf(targetOf(move))];
export const belongsTo = (letter, red) => letter !== EMPTY && isRed(letter) === red;
export const isHome = (at, red) => rowOf(at) >= 5 === red;
export const isAttacker = (letter) => "RCNPrcnp".includes(letter);

export const swappedLetter = (letter) =>
  isRed(letter) ? letter.toLowerCase() : letter.toUpperCase();

/** The offsets of the pieces that pass a test. */
export function offsetsWhere(points, test) {
  const found = [];
  for (let at = 0; at < 90; at++) if (points[at] !== EMPTY && test(points[at])) found.push(at);
  return found;
}

export const withLetter = (points, at, letter) => points.slice(0, at) + letter + points.slice(at + 1);

export const afterStep = (points, [origin, target]) =>
  withLetter(withLetter(points, origin, EMPTY), target, points[origin]);

/** -1 off the board. */
function beside(at, rows, cols) {
  const [row, col] = [rowOf(at) + rows, colOf(at) + cols];
  return row < 0 || row > 9 || col < 0 || col > 8 ? -1 : row * 9 + col;
}

function isInPalace(at, red) {
  return colOf(at) >= 3 && colOf(at) <= 5 && (red ? rowOf(at) >= 7 : rowOf(at) <= 2);
}

function slides(points, origin, isCannon) {
  const found = [];
  for (const [rows, cols] of STRAIGHT) {
    let hasJumped = false;
    for (let at = beside(origin, rows, cols); at >= 0; at = beside(at, rows, cols)) {
      if (points[at] === EMPTY) {
        if (!hasJumped) found.push(at);
      } else if (isCannon && !hasJumped) {
        hasJumped = true;
      } else {
        found.push(at);
        break;
      }
    }
  }
  return found;
}

function reached(points, origin, red) {
  const to = ([rows, cols]) => beside(origin, rows, cols);
  const isOpen = (direction) => points[to(direction)] === EMPTY;
  switch (points[origin].toUpperCase()) {
    case "K":
      return STRAIGHT.map(to).filter((at) => isInPalace(at, red));
    case "A":
      return DIAGONAL.map(to).filter((at) => isInPalace(at, red));
    case "B":
      return DIAGONAL.filter(isOpen)
        .map(([rows, cols]) => to([2 * rows, 2 * cols]))
        .filter((at) => isHome(at, red));
    case "N":
      return STRAIGHT.filter(isOpen).flatMap(([rows, cols]) =>
        [-1, 1].map((turn) => to([2 * rows || turn, 2 * cols || turn])),
      );
    case "P":
      return [[red ? -1 : 1, 0], ...(isHome(origin, red) ? [] : STRAIGHT.slice(2))].map(to);
    default:
      return slides(points, origin, points[origin].toUpperCase() === "C");
  }
}

/** Where the piece on `origin` may go, without regard to check. */
export function targetsOf(points, origin) {
  const red = isRed(points[origin]);
  return reached(points, origin, red).filter((at) => at >= 0 && !belongsTo(points[at], red));
}

export function isInCheck(points, red) {
  const [general, other] = [points.indexOf(red ? "K" : "k"), points.indexOf(red ? "k" : "K")];
  if (colOf(general) === colOf(other)) {
    let at = Math.min(general, other) + 9;
    while (points[at] === EMPTY) at += 9;
    if (at === Math.max(general, other)) return true;
  }
  const attackers = red ? "rcnp" : "RCNP";
  return offsetsWhere(points, (letter) => attackers.includes(letter)).some((at) =>
    reached(points, at, !red).includes(general),
  );
}

export const exposes = (points, step) => isInCheck(afterStep(points, step), isRed(points[step[0]]));
export const checks = (points, step) => isInCheck(afterStep(points, step), !isRed(points[step[0]]));

export function legalSteps(points, red) {
  return offsetsWhere(points, (letter) => isRed(letter) === red)
    .flatMap((origin) => targetsOf(points, origin).map((target) => [origin, target]))
    .filter((step) => !exposes(points, step));
}
