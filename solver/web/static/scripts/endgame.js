// "Build the table": the offer, and its progress.

import { byId, given, say, write } from "./page.js";
import { Query } from "./server.js";
import { changed, state, watch } from "./state.js";
import { analysis, stopThinking, thinkAfresh, thinking } from "./thinking.js";

// Once the position is decided, a table only settles its other moves, and is worth less of a wait.
const SHORT_BUILD_SECONDS = 60;

const offer = new Query("table-offer");
const building = new Query("build-table", { onEvent: (event) => event.built && thinkAfresh() });
/** It goes on being built while the user looks at other positions. */
let tableInWork = null;

/** The first search goes ahead undisturbed, since it builds a quick table by itself. */
function mayOffer() {
  const isFirstSearch = thinking()?.seconds === given.seconds;
  return analysis() && !analysis().complete && !isFirstSearch;
}

function offered() {
  const table = offer.latest;
  return table && (!analysis().result.proved || table.seconds < SHORT_BUILD_SECONDS) ? table : null;
}

byId("build").onclick = () => {
  if (building.running) {
    building.stop();
  } else {
    tableInWork = offer.latest;
    stopThinking();
    building.start({ fen: state.node.fen });
  }
  changed();
};

watch(() => {
  offer.want(mayOffer() ? { fen: state.node.fen } : null);
  const table = building.running ? tableInWork : offered();
  byId("endgame").hidden = !table;
  if (!table) return;
  write("endgame-text", building.running ? table.building : table.offer);
  write("build", say(building.running ? "stop" : "buildTable"));
  byId("building").classList.toggle("idle", !building.running);
  byId("building").value = building.running ? (building.latest?.progress ?? 0) : 0;
});
