// Who wins: the heading, the gauge beside the board, and the button that searches further.

import { blackMoves } from "/board/points.js";
import { filled } from "/board/settings.js";
import { isReady } from "./game.js";
import { byId, say, write } from "./page.js";
import { gameResult } from "./practice.js";
import { state, watch } from "./state.js";
import { analysis, analysisOf, stopThinking, thinkLonger, thinking } from "./thinking.js";

const TICK_MS = 200;

function showResult() {
  const found = analysis();
  const result = gameResult() ?? found?.result;
  const isOpen = !result?.proved;
  byId("verdict").className = result?.winner ?? "open";
  write("score", result?.score ?? "?");
  write("result", isOpen && thinking() && !result?.bounded ? say("thinking") : heading(result));
  write("proved", gameResult() ? "" : (found?.summary ?? ""));
  write("think", thinking() ? say("stop") : say("thinkLonger"));
  byId("think").hidden = !isReady() || Boolean(gameResult()) || (!thinking() && Boolean(found?.complete));
  showGauge(result?.shares ?? { red: 0, black: 0 });
}

const lengthOf = (result) => result.mate ?? result.mated;

/** Once a faster mate has been missed, the moves are also counted from where it was to be had. */
function heading(result) {
  if (!result?.inAll) return result?.text ?? "";
  let [made, total] = [0, null];
  for (let at = state.node.parent; at; at = at.parent) {
    if (blackMoves(at.fen) !== (result.winner === "black")) continue;
    made += 1;
    const before = analysisOf(at.fen)?.result;
    // A link may open just after the first move, with nothing known of the diagram.
    if (!before && !at.parent && made === 1) total = lengthOf(result) + made;
    if (!before?.mate) break;
    if (before.mate < lengthOf(result) + made) total = lengthOf(result) + made;
  }
  return total ? filled(result.inAll, { total }) : result.text;
}

/** Each side's colour fills what is proved for it: half for a draw in hand, all for a win. */
function showGauge({ red, black }) {
  const shares = { red, black, open: 1 - red - black };
  for (const part of byId("gauge").children) part.style.flexGrow = shares[part.className];
  byId("gauge").classList.toggle("flipped", state.flip);
}

function showTime() {
  const search = thinking();
  byId("thinking").classList.toggle("idle", !search);
  byId("thinking").value = search?.seconds
    ? (performance.now() - search.started) / search.seconds / 1000
    : 0;
}

byId("think").onclick = () => {
  if (thinking()) stopThinking();
  else thinkLonger();
};

setInterval(showTime, TICK_MS);
watch(() => {
  showResult();
  showTime();
});
