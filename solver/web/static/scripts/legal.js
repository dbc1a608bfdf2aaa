// Every legal move with its result: as a list, and as marks on the board.

import { originOf, pieceAt, pointsOf, targetOf } from "/board/points.js";
import { pieceIcon } from "/board/shapes.js";
import { isSettingUp, playLine, rules } from "./game.js";
import { byId, make, refill, say } from "./page.js";
import { withScores } from "./scores.js";
import { previewing, state, watch } from "./state.js";
import { analysis } from "./thinking.js";

const MOST_ARROWS = 3;

/** Until the first proof arrives, the moves are listed as unknown. */
function rows() {
  const unknown = { kind: "open", label: say("unknown"), badge: "?", line: [] };
  if (analysis()) return withScores(analysis().moves);
  return rules.latest?.moves.map((ply) => ({ ...ply, ...unknown })) ?? [];
}

/** With a piece in hand, the result of each of its moves. Otherwise arrows for the best moves. */
export function resultMarks(held) {
  if (held) {
    const own = rows().filter((row) => originOf(row.move) === held);
    return {
      marks: own.map(({ move, kind, badge }) => ({ square: targetOf(move), kind, label: badge })),
    };
  }
  const best = rows().filter((row) => row.best);
  // Arrows for a few of many equal moves would suggest that the others are worse.
  if (best.length > MOST_ARROWS) return {};
  return {
    arrows: best.map(({ move, kind }) => ({ move, kind: kind === "good" ? "good" : "next" })),
    marks: best.map(({ move, kind, badge }) => ({ square: targetOf(move), kind, label: badge })),
  };
}

function rowElement(row, points) {
  const { move, text, kind, label, line, guess } = row;
  const arrows = [{ move, kind: kind === "open" ? "next" : kind }];
  if (line.length) arrows.push({ move: line[0].move, kind: "blocked" });
  return make(
    "button",
    {
      className: "legal",
      "data-key": move,
      onclick: () => playLine(state.node, [row]),
      ...previewing({ arrows }),
    },
    pieceIcon(pieceAt(points, originOf(move))),
    make("b", {}, text),
    make(
      "span",
      { className: "continuation", "aria-hidden": true },
      line.map((ply) => ply.text).join(" "),
    ),
    guess && make("i", { className: "guess", title: guess.title }, guess.text),
    make("span", { className: `chip ${kind}` }, label),
  );
}

let listed = null;

watch(() => {
  if (isSettingUp()) return;
  const { fen } = state.node;
  const ending = rules.latest?.ending;
  refill(byId("moves"), [fen, rows(), ending], () => {
    if (ending) return make("p", { className: "help" }, ending);
    return rows().map((row) => rowElement(row, pointsOf(fen)));
  });
  if (listed !== fen) byId("moves").scrollTop = 0;
  listed = fen;
});
