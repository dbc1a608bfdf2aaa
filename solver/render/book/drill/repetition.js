// Chases and repetitions under the WXF rules, as in `solver/rules/chasing.py` and `repetition.py`.

import { EMPTY, isRed } from "../../html/board/points.js";
import {
  afterStep,
  checks,
  exposes,
  isHome,
  isInCheck,
  offsetsWhere,
  swappedLetter,
  targetsOf,
  withLetter,
} from "./moves.js";

/** Of when a piece is protected. */
export const READINGS = ["strict", "plain", "fairy"];
const OFFENCES = ["none", "chase", "check"];

const canTake = (points, [origin, target]) =>
  targetsOf(points, origin).includes(target) && !exposes(points, [origin, target]);

function canBeChased(letter, at) {
  if (letter.toUpperCase() === "P") return !isHome(at, isRed(letter));
  return letter !== EMPTY && letter.toUpperCase() !== "K";
}

function isProtected(points, [chaser, victim], reading) {
  const taken = afterStep(points, [chaser, victim]);
  // With the victim's colour changed, its friends' moves show which of them bear on its point.
  const asEnemy = withLetter(points, victim, swappedLetter(points[victim]));
  return offsetsWhere(taken, (letter) => isRed(letter) === isRed(points[victim])).some(
    (friend) =>
      canTake(taken, [friend, victim]) &&
      (reading === "plain" || targetsOf(asEnemy, friend).includes(victim)),
  );
}

function threatens(points, capture, reading, evenIfIllegal = false) {
  if (!evenIfIllegal && exposes(points, capture)) return false;
  const [taker, taken] = capture.map((at) => points[at].toUpperCase());
  if ("NC".includes(taker) && taken === "R") return true;
  if (reading === "fairy" && "AB".includes(taker) && "RCN".includes(taken)) return true;
  const offersExchange = taker === taken && canTake(points, [capture[1], capture[0]]);
  return !offersExchange && !isProtected(points, capture, reading);
}

/** The offsets of the pieces that a legal step threatens anew, without check. */
export function chased(points, step, reading) {
  if (checks(points, step)) return [];
  const [red, after] = [isRed(points[step[0]]), afterStep(points, step)];
  const wasInCheck = isInCheck(points, red);
  const chasers = offsetsWhere(after, (letter) => (red ? "ABNRC" : "abnrc").includes(letter));
  return chasers.flatMap((chaser) => {
    const stood = chaser === step[1] ? step[0] : chaser;
    const wasThreatened = (victim) =>
      targetsOf(points, stood).includes(victim) &&
      threatens(points, [stood, victim], reading, wasInCheck);
    return targetsOf(after, chaser).filter(
      (victim) =>
        canBeChased(after[victim], victim) &&
        threatens(after, [chaser, victim], reading) &&
        !wasThreatened(victim),
    );
  });
}

export function isIdle(points, step) {
  return !checks(points, step) && READINGS.every((each) => !chased(points, step, each).length);
}

/** What a side does with every one of its moves. A turn of the cycle is `{points, step}`. */
function offenceOf(cycle, red, reading) {
  const isOwn = ({ points, step }) => isRed(points[step[0]]) === red;
  if (cycle.filter(isOwn).every(({ points, step }) => checks(points, step))) return "check";
  let victims = offsetsWhere(cycle[0].points, (letter) => isRed(letter) !== red);
  for (const turn of cycle) {
    const { points, step } = turn;
    if (isOwn(turn)) victims = victims.filter((at) => chased(points, step, reading).includes(at));
    else victims = victims.map((at) => (at === step[0] ? step[1] : at));
  }
  return victims.length ? "chase" : "none";
}

/**
 * `{loser, offence}` for a cycle, where `loser` is "red", "black", or null for a draw.
 * Null if the readings differ on who loses.
 */
export function rulingOn(cycle) {
  const rulings = READINGS.map((reading) => {
    const [red, black] = [true, false].map((side) =>
      OFFENCES.indexOf(offenceOf(cycle, side, reading)),
    );
    const loser = red === black ? null : red > black ? "red" : "black";
    return { loser, offence: OFFENCES[Math.max(red, black)] };
  });
  return rulings.every(({ loser }) => loser === rulings[0].loser) ? rulings[0] : null;
}
