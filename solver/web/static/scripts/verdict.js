// Who wins: the heading, the gauge beside the board, and the button that searches further.

import { isReady } from "./game.js";
import { byId, say, write } from "./page.js";
import { state, watch } from "./state.js";
import { analysis, stopThinking, thinkLonger, thinking } from "./thinking.js";

const TICK_MS = 200;

function showResult() {
  const found = analysis();
  const result = found?.result;
  const isOpen = !result?.proved;
  byId("verdict").className = result?.winner ?? "open";
  write("score", result?.score ?? "?");
  write(
    "result",
    isOpen && thinking() && !result?.bounded ? say("thinking") : (result?.text ?? ""),
  );
  write("proved", found?.summary ?? "");
  write("think", thinking() ? say("stop") : say("thinkLonger"));
  byId("think").hidden = !isReady() || (!thinking() && Boolean(found?.complete));
  showGauge(result?.shares ?? { red: 0, black: 0 });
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

byId("think").onclick = (event) => {
  if (event.detail > 1) return;
  if (thinking()) stopThinking();
  else thinkLonger();
};

setInterval(showTime, TICK_MS);
watch(() => {
  showResult();
  showTime();
});
