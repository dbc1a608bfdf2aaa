// A move in the book's notation, as in `solver/notation/spelling.py`, for the pieces of one set.

import { isRed } from "../../html/board/points.js";
import { colOf, moveOf, offsetsWhere, rowOf } from "./moves.js";

const fileNumber = (at, red) => (red ? 9 - colOf(at) : colOf(at) + 1);

/** `words` has the notation's `name`, and its signs for `pieces`, `directions` and `places`. */
export function spelt(points, step, words) {
  if (words.name === "iccs") return moveOf(step);
  const [origin, target] = step;
  const [letter, red] = [points[origin], isRed(points[origin])];
  const digit = (number) => (red ? words.redDigits : "123456789")[number - 1];
  const forward = (rowOf(origin) - rowOf(target)) * (red ? 1 : -1);
  const direction = words.directions[forward > 0 ? "+" : forward ? "-" : "="];
  const number = colOf(origin) === colOf(target) ? Math.abs(forward) : fileNumber(target, red);
  const [name, fileDigit] = [words.pieces[letter], digit(fileNumber(origin, red))];
  const { file, stack } = likePieces(points, origin);
  // The direction tells two advisors or elephants apart.
  const isAlone = file.length === 1 || "AaBb".includes(letter);
  const place = words.places[file.length]?.[file.indexOf(origin)];
  const head = isAlone
    ? name + fileDigit
    : STACKED_HEADS[words.name]({ origin, file, stack, name, fileDigit, place, words });
  return head ? head + direction + digit(number) : moveOf(step);
}

const STACKED_HEADS = {
  chinese({ origin, file, stack, name, place, words }) {
    const isOnlyFile = stack.length === file.length;
    return ((isOnlyFile && place) || words.redDigits[stack.indexOf(origin)]) + name;
  },
  wxf({ origin, file, stack, name, fileDigit, place }) {
    return stack.length === 2 ? name + place : `${file.indexOf(origin) + 1}${fileDigit}`;
  },
  vietnamese({ file, stack, name, fileDigit, place }) {
    return place && name + place + (stack.length === file.length ? "" : fileDigit);
  },
};

/** Those on the mover's file from the front, and all that share a file, as they are numbered. */
function likePieces(points, origin) {
  const red = isRed(points[origin]);
  const all = offsetsWhere(points, (letter) => letter === points[origin]);
  all.sort((a, b) => fileNumber(a, red) - fileNumber(b, red) || (red ? a - b : b - a));
  const onFileOf = (at) => all.filter((other) => colOf(other) === colOf(at));
  return { file: onFileOf(origin), stack: all.filter((at) => onFileOf(at).length > 1) };
}
