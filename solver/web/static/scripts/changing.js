// Changing the open record: the mends on offer, a new diagram or title, and undoing them.

import { withPointNames } from "/board/keypad.js";
import { navigate } from "./address.js";
import { refreshCollection, showRecord, updateRow, whichRecord } from "./collection.js";
import { action, make, say } from "./page.js";
import { Query, ask } from "./server.js";
import { changed, previewing, state, watch } from "./state.js";

export const mends = new Query("mends");
let mendsAreFor = null;

async function change(name, request) {
  document.body.classList.add("busy");
  const answer = await ask(name, { ...whichRecord(), ...request });
  document.body.classList.remove("busy");
  changed({ changes: state.changes + 1 });
  // Other records may have become duplicates, or ceased to be.
  refreshCollection();
  if (!answer) return;
  updateRow(answer.row);
  showRecord(answer.record);
}

export const saveDiagram = (fen) => change("edit", { fen });

function rename(title) {
  const typed = prompt(say("newTitle"), title);
  if (typed !== null && typed !== title) change("edit", { title: typed });
}

function seek(request) {
  mends.start(request);
  changed();
}

function offerElement({ text, why, preview }, offer) {
  return make(
    "div",
    { className: "offer", ...previewing(preview) },
    make("span", {}, withPointNames(text, state.flip), why && make("i", {}, why)),
    action("apply", () => change("change", { offer }), `offer${offer}`),
  );
}

export function mendElements({ canMend, isEnding }) {
  if (mends.running)
    return [make("p", { className: "help" }, say("mending")), action("stop", () => seek(null))];
  const { offers = [], remark } = mends.latest ?? {};
  return [
    ...offers.map(offerElement),
    remark && make("p", { className: "help" }, remark),
    canMend && !mends.latest && action(isEnding ? "correct" : "mend", () => seek(whichRecord())),
  ];
}

export function editElements({ diagram, likelyDiagram, ownTitle, isChanged }) {
  const setUp = (draft) => () => navigate({ mode: "setup", draft });
  return make(
    "div",
    { className: "row" },
    likelyDiagram && action("likelyDiagram", setUp(likelyDiagram)),
    diagram && action("editDiagram", setUp(diagram)),
    ownTitle !== null && action("rename", () => rename(ownTitle)),
    isChanged && action("undo", () => change("change", { offer: null })),
  );
}

watch(() => {
  const version = JSON.stringify([whichRecord(), state.changes]);
  if (version !== mendsAreFor) mends.start(null);
  mendsAreFor = version;
});
