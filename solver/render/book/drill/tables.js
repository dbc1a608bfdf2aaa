// Reading the endgame tables in the page, with the index of `solver/tables/index.py`.

import { isRed } from "../../html/board/points.js";
import { colOf, isAttacker, offsetsWhere, rowOf, swappedLetter } from "./moves.js";

const CELLS_PER_ROW = 96;
const ORDER = "KRCNPAB";

/** A value is for the side to move: `least` and `most` are -1, 0 or 1, and a mate has a `length`. */
const WITHOUT_MATE = [[-1, -1], [-1, 0], [0, 0], [-1, 1], [0, 1], [1, 1]].map(([least, most]) => ({
  least,
  most,
  length: null,
}));
const BARE_DRAW = WITHOUT_MATE[2];

function valueOfCell(cell, cellBytes) {
  const illegal = 256 ** cellBytes - 1;
  const lostByRule = Math.floor(illegal / 2) - 2;
  if (cell < lostByRule) return { least: -1, most: -1, length: cell };
  return WITHOUT_MATE[cell - lostByRule] ?? { least: 1, most: 1, length: illegal - cell };
}

async function unpacked(name) {
  const binary = atob(document.querySelector(`[data-half="${name}"]`).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export class Tables {
  #index;
  #cells;

  constructor(index, cells) {
    [this.#index, this.#cells] = [index, cells];
  }

  /** `index` is what `tables.py` gives, and `names` are the halves to unpack. */
  static async load(index, names) {
    const cells = await Promise.all(names.map(async (name) => [name, await unpacked(name)]));
    return new Tables(index, new Map(cells));
  }

  /** Only positions with the student's opponent to move are in the page. */
  probe(points, red) {
    const men = offsetsWhere(points, () => true).map((at) => ({
      letter: points[at],
      rank: 9 - rowOf(at),
      file: colOf(at),
    }));
    if (!men.some(({ letter }) => isAttacker(letter))) return BARE_DRAW;
    const swapped = ({ letter, rank, file }) => ({
      letter: swappedLetter(letter),
      rank: 9 - rank,
      file,
    });
    return this.#read(men, red) ?? this.#read(men.map(swapped), !red);
  }

  #read(given, red) {
    const sides = [ORDER, ORDER.toLowerCase()].map((letters) => lettersAmong(given, letters));
    const rowLetter = this.#index.rowPieces[sides.join("v")];
    if (!rowLetter) return null;
    let men = given;
    if (this.#pairNumber(sides, men) === null) men = men.map((m) => ({ ...m, file: 8 - m.file }));
    const rowPiece = men
      .filter(({ letter }) => letter === rowLetter)
      .sort((a, b) => ownRank(a) - ownRank(b) || a.file - b.file)[0];
    const others = men.filter((man) => man !== rowPiece);
    const name = `${sides.join("v")}${soldierRanks(others)} ${red ? "red" : "black"}`;
    const cells = this.#cells.get(name);
    if (!cells) return null;
    const { groups, cellBytes } = this.#index.halves[name];
    const row = groups.reduce(
      (number, group) => number * group.placings + digitOf(group, others),
      this.#pairNumber(sides, men),
    );
    const start = (row * CELLS_PER_ROW + cellOf(rowPiece)) * cellBytes;
    return valueOfCell(cells[start] + (cellBytes > 1 ? 256 * cells[start + 1] : 0), cellBytes);
  }

  /** The number of both sides' formations, or null if the mirror image is what is stored. */
  #pairNumber(sides, men) {
    const [red, black] = sides.map((pieces, place) => {
      const { numbers, symmetric, canonical, total } = this.#index.formations[guardsOf(pieces)];
      const own = men.filter(({ letter }) => (place ? "kab" : "KAB").includes(letter));
      const keys = own.map((m) => this.#index.keys[m.letter.toUpperCase() + ownRank(m) + m.file]);
      return { number: numbers[keys.reduce((sum, key) => sum + key)], symmetric, canonical, total };
    });
    if (red.number < red.symmetric) {
      return black.number < black.canonical ? red.number * black.canonical + black.number : null;
    }
    if (red.number >= red.canonical) return null;
    const afterSymmetric = (red.number - red.symmetric) * black.total + black.number;
    return red.symmetric * black.canonical + afterSymmetric;
  }
}

const ownRank = ({ letter, rank }) => (isRed(letter) ? rank : 9 - rank);
const guardsOf = (pieces) => pieces.replace(/[RCNP]/g, "");
const choose = (n, k) => (k ? (choose(n - 1, k - 1) * n) / k : 1);

/** One side's part of a material's name. */
function lettersAmong(men, letters) {
  const own = men.map(({ letter }) => letter).filter((letter) => letters.includes(letter));
  own.sort((a, b) => letters.indexOf(a) - letters.indexOf(b));
  return own.join("").toUpperCase();
}

/** The end of a part's name: `.P75p6`. */
function soldierRanks(men) {
  const written = [..."Pp"].map((soldier) => {
    const ranks = men.filter(({ letter }) => letter === soldier).map(ownRank);
    return ranks.length ? soldier + ranks.sort((a, b) => b - a).join("") : "";
  });
  return written.join("") && `.${written.join("")}`;
}

/** Like pieces are an unordered set, numbered in the combinatorial number system. */
function digitOf({ letter, rank, points }, men) {
  const places = men
    .filter((man) => man.letter === letter && (rank === null || ownRank(man) === rank))
    .map((man) => (rank === null ? man.rank * 9 + man.file : man.file / (points === 9 ? 1 : 2)));
  places.sort((a, b) => a - b);
  return places.reduce((sum, place, index) => sum + choose(place, index + 1), 0);
}

function cellOf({ rank, file }) {
  if (file < 4) return file * 10 + rank;
  if (file > 4) return 48 + (8 - file) * 10 + rank;
  return rank < 5 ? 40 + rank : 83 + rank;
}
