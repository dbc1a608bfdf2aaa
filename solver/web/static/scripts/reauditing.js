// Auditing an open record again: for longer, or because the board has proved its diagram.

import { refreshCollection, rowAt, updateRow, whichRecord } from "./collection.js";
import { action, given, make, say } from "./page.js";
import { Query } from "./server.js";
import { changed, state } from "./state.js";
import { analysisOf, longer, secondsSpentOn } from "./thinking.js";

const audit = new Query("audit-again", { onEvent: takeRow });
/** It goes on while the user looks at other records. */
let inWork = null;
const triedWithProof = new Set();

export const isAuditing = () => audit.running && inWork === JSON.stringify(whichRecord());

function takeRow({ row }, { collection }) {
  if (collection !== state.collection) return;
  updateRow(row);
  refreshCollection();
  changed({ changes: state.changes + 1 });
}

function start(seconds) {
  inWork = JSON.stringify(whichRecord());
  audit.start(seconds === null ? null : { ...whichRecord(), seconds });
  changed();
}

/** The audit finds the board's proof in the store, or makes it again: it has the time for that. */
export function followBoard({ diagram, seconds }) {
  const isUndecided = rowAt(state.record)?.kinds.includes("undecided");
  const key = JSON.stringify([whichRecord(), diagram]);
  if (!isUndecided || audit.running || triedWithProof.has(key)) return;
  if (!analysisOf(diagram)?.result.proved) return;
  triedWithProof.add(key);
  start(longer(Math.max(secondsSpentOn(diagram), seconds ?? given.seconds), 2));
}

export function auditElements({ seconds }) {
  if (isAuditing())
    return [make("p", { className: "help" }, say("auditing")), action("stop", () => start(null))];
  return [seconds !== undefined && action("auditLonger", () => start(longer(seconds)))];
}
