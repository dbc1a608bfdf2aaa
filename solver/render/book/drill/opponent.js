// Choosing moves by the tables: the best, the toughest defence, and the most testing attack.

import { EMPTY, isRed } from "../../html/board/points.js";
import { afterStep, colOf, isAttacker, legalSteps, offsetsWhere, rowOf } from "./moves.js";
import { isIdle } from "./repetition.js";

const LONGEST_MATE = 100_000;

/** Higher is better. A mate counts for more than a win by rule. */
export function meritOf({ least, most, length }) {
  return (least + most) * LONGEST_MATE + (length === null ? 0 : least * (LONGEST_MATE - length));
}

/** The value of the move that led to a position, for the side that played it. */
function beforeMove({ least, most, length }) {
  const isMated = length !== null && least < 0;
  return { least: 0 - most, most: 0 - least, length: isMated ? length + 1 : length };
}

/** The first of those with the least key. A key is a list of numbers, the weightiest first. */
function leastBy(items, keyOf) {
  const compare = (a, b) => a.key.map((part, at) => part - b.key[at]).find(Boolean) ?? 0;
  return items.map((item) => ({ item, key: keyOf(item) })).sort(compare)[0]?.item;
}

/** A choice is `{step, after, value}`, with the value for the side that moves. */
export class Oracle {
  #tables;
  #studentIsRed;

  constructor(tables, studentIsRed) {
    [this.#tables, this.#studentIsRed] = [tables, studentIsRed];
  }

  choices(points, red) {
    return legalSteps(points, red).map((step) => {
      const after = afterStep(points, step);
      return { step, after, value: beforeMove(this.valueOf(after, !red)) };
    });
  }

  valueOf(points, red) {
    if (red !== this.#studentIsRed) return this.#tables.probe(points, red);
    const values = this.choices(points, red).map(({ value }) => value);
    if (!values.length) return { least: -1, most: -1, length: 0 };
    return {
      least: Math.max(...values.map(({ least }) => least)),
      most: Math.max(...values.map(({ most }) => most)),
      length: leastBy(values, (value) => [-meritOf(value)]).length,
    };
  }

  /**
   * The fastest mate or the longest defence. Otherwise best of all is to take an attacker, and a
   * check or a chase could not be kept up. `timesSeen(points, red)` counts a position in the game.
   */
  best(points, red, timesSeen = () => 0) {
    const choices = this.choices(points, red);
    const most = Math.max(...choices.map(({ value }) => meritOf(value)));
    return leastBy(
      choices.filter(({ value }) => meritOf(value) === most),
      ({ step, after }) => [
        !isAttacker(points[step[1]]),
        !isIdle(points, step),
        points[step[1]] === EMPTY,
        timesSeen(after, !red),
      ],
    );
  }

  /** Against a student who holds a draw: the move that leaves the smallest share of good replies. */
  mostTesting(points, timesSeen) {
    const red = !this.#studentIsRed;
    const choices = this.choices(points, red);
    const safest = Math.max(...choices.map(({ value }) => value.least));
    return leastBy(
      choices.filter(({ value }) => value.least === safest),
      ({ step, after }) => {
        const replies = this.choices(after, !red);
        const good = replies.filter(({ value }) => value.least >= 0);
        const losesAPiece = good.some((reply) => isAttacker(after[reply.step[1]]));
        const [share, times] = [good.length / replies.length, timesSeen(after, !red)];
        const offendsAgain = times > 0 && !isIdle(points, step);
        // A test is set only once. With none left to set, a repetition may as well end the drill.
        return [offendsAgain, losesAPiece, times > 0 ? 1 : share, distanceOfAttack(after, red)];
      },
    );
  }
}

function distanceOfAttack(points, red) {
  const general = points.indexOf(red ? "k" : "K");
  const apart = (at) => Math.abs(rowOf(at) - rowOf(general)) + Math.abs(colOf(at) - colOf(general));
  const attackers = offsetsWhere(points, (letter) => isAttacker(letter) && isRed(letter) === red);
  return attackers.reduce((sum, at) => sum + apart(at), 0);
}
