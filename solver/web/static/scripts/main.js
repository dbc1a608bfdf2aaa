// Starts the page. Each module below watches the state, and draws its own part.

import "./game.js";
import "./thinking.js";
import "./boardview.js";
import "./verdict.js";
import "./endgame.js";
import "./proof.js";
import "./played.js";
import "./record.js";
import "./downloads.js";
import "./opening.js";
import "./kept.js";
import "./preferences.js";
import { followAddress, navigate } from "./address.js";
import { hasCollection, openCollection } from "./collection.js";
import { finishSetUp, isDraftLegal } from "./editor.js";
import { isSettingUp } from "./game.js";
import { byId, given, labelPage } from "./page.js";
import { ask, watchConnection } from "./server.js";
import { changed, state, watch } from "./state.js";

const shownFen = () => (isSettingUp() ? state.draft : state.node.fen);

function enter(mode) {
  const changes = mode === "play" ? { human: shownFen().at(-1) } : {};
  if (mode === state.mode) return;
  if (isSettingUp() && isDraftLegal()) finishSetUp(mode, changes);
  else if (mode === "collection") navigate({ mode });
  else if (mode === "setup" || state.root.isIllegal) navigate({ mode: "setup", draft: shownFen() });
  else navigate({ mode, ...changes });
}

function showFrame() {
  document.body.dataset.mode = state.mode;
  document.body.classList.toggle("has-collection", hasCollection());
  for (const button of byId("modes").children) {
    const { mode } = button.dataset;
    button.setAttribute("aria-current", mode === state.mode);
    const needsPosition = mode !== "setup" && !(mode === "collection" && state.root);
    button.disabled = needsPosition && isSettingUp() && !isDraftLegal();
  }
  for (const button of byId("tabs").children) {
    const { tab } = button.dataset;
    button.setAttribute("aria-selected", tab === state.tab);
    byId(tab).hidden = tab !== state.tab;
  }
  byId("fen").value = shownFen();
}

labelPage();
for (const button of byId("modes").children) button.onclick = () => enter(button.dataset.mode);
for (const button of byId("tabs").children) {
  button.onclick = () => changed({ tab: button.dataset.tab, point: null });
}
byId("home").search = location.search;
byId("fen").onfocus = ({ target }) => target.select();
addEventListener("keydown", (event) => {
  const isTaken = event.ctrlKey || event.metaKey || event.target.closest("dialog, input, select");
  if (event.key === "f" && !isTaken) changed({ flip: !state.flip });
});
watch(showFrame);
watchConnection();

if (!followAddress() && given.hasSources) {
  const opened = await ask("open-sources", {});
  if (opened) openCollection(opened, changed);
}
