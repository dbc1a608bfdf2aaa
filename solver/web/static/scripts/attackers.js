// Who attacks the chosen point, who is blocked, and by what.

import { pointName, withPointNames } from "/board/keypad.js";
import { pieceIcon } from "/board/shapes.js";
import { isReady } from "./game.js";
import { byId, make, refill, say } from "./page.js";
import { Query } from "./server.js";
import { previewing, state, watch } from "./state.js";

const attackers = new Query("attackers");

export function attackMarks() {
  const items = attackers.latest?.sides.flatMap((side) => side.items) ?? [];
  return {
    arrows: items.flatMap((item) => item.arrows),
    marks: [{ square: state.point, kind: "hint" }, ...items.flatMap((item) => item.marks)],
  };
}

function itemElement({ letter, text, arrows, marks, attacks }) {
  const preview = { arrows, marks: [{ square: state.point, kind: "hint" }, ...marks] };
  return make(
    "p",
    { className: attacks ? "attacker" : "attacker stopped", tabIndex: 0, ...previewing(preview) },
    pieceIcon(letter),
    make("span", {}, withPointNames(text, state.flip)),
  );
}

function panel() {
  if (!attackers.latest)
    return state.point ? [] : make("p", { className: "help" }, say("choosePoint"));
  return [
    make("p", { className: "help" }, say("point", { point: pointName(state.point, state.flip) })),
    ...attackers.latest.sides.flatMap(({ heading, items }) => [
      make("h3", {}, heading),
      ...items.map(itemElement),
    ]),
    make("p", { className: "help" }, say("dragToMove")),
  ];
}

watch(
  () =>
    attackers.want(isReady() && state.point ? { fen: state.node.fen, square: state.point } : null),
  {
    live: true,
  },
);
watch(() => refill(byId("attackers"), [attackers.latest, state.point, state.flip], panel));
