// A board is a string of ninety FEN letters, "." for empty. Squares and moves are ICCS.

const FILES = "abcdefghi";

export const EMPTY = ".";
export const offsetOf = (square) => (9 - Number(square[1])) * 9 + FILES.indexOf(square[0]);
export const squareAt = (offset) => FILES[offset % 9] + (9 - Math.floor(offset / 9));
export const originOf = (move) => move.slice(0, 2);
export const targetOf = (move) => move.slice(2, 4);
export const pieceAt = (points, square) => points[offsetOf(square)];
export const isRed = (letter) => letter !== letter.toLowerCase();
export const blackMoves = (fen) => fen.split(" ")[1] === "b";

export function withPiece(points, square, letter) {
  const offset = offsetOf(square);
  return points.slice(0, offset) + letter + points.slice(offset + 1);
}

export function afterMove(points, move) {
  const letter = pieceAt(points, originOf(move));
  return withPiece(withPiece(points, originOf(move), EMPTY), targetOf(move), letter);
}

export function pointsOf(fen) {
  const ranks = fen.split(" ")[0].replaceAll("/", "");
  return ranks.replace(/\d/g, (count) => EMPTY.repeat(count));
}

export function fenOf(points, blackToMove) {
  const ranks = points.match(/.{9}/g).join("/");
  return `${ranks.replace(/\.+/g, (gap) => gap.length)} ${blackToMove ? "b" : "w"}`;
}

/** `Board.show`'s `movable`, from a list of legal moves. */
export function movableBy(moves) {
  const movable = {};
  for (const move of moves) (movable[originOf(move)] ??= []).push(targetOf(move));
  return movable;
}
