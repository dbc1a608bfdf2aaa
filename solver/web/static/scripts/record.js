// The open record of a collection, and what the audit found in it.

import { withPointNames } from "/board/keypad.js";
import { editElements, mendElements, mends, saveDiagram } from "./changing.js";
import { hasCollection, rowAt, showRecord, whichRecord } from "./collection.js";
import { isDraftLegal } from "./editor.js";
import { isSettingUp, openPosition, playLine } from "./game.js";
import { byId, icon, make, refill, say } from "./page.js";
import { pictureElement } from "./picture.js";
import { auditElements, followBoard, isAuditing } from "./reauditing.js";
import { Query, ask } from "./server.js";
import { changed, state, watch } from "./state.js";

const findings = new Query("findings");

/** Show a finding's evidence as a variation of the record, with the board before its first move. */
function showEvidence({ fen, before, line, arrows }) {
  if (state.root?.fen !== fen) openPosition(fen, { mode: "collection", record: state.record });
  playLine(state.root, [...before, ...line], before.length);
  changed({ preview: { arrows } });
}

function findingElement(finding, place) {
  const { text, remedy, kind, fen } = finding;
  const named = (sentence) => withPointNames(sentence, state.flip);
  const words = make("span", {}, named(text), remedy && make("i", {}, named(remedy)));
  const className = `finding ${kind}`;
  if (!fen) return make("p", { className }, words);
  const onclick = () => showEvidence(finding);
  return make(
    "button",
    { className, "data-key": `finding${place}`, onclick },
    words,
    icon("right"),
  );
}

/** The printed line, with a sign after each move for what is proved of it. */
function markedLine({ diagram, line: { plies, texts } }) {
  const moveElement = (text, at) => {
    const evidence = { fen: diagram, before: plies.slice(0, at + 1), line: [], arrows: [] };
    const onclick = () => showEvidence(evidence);
    const number = at % 2 ? "" : `${at / 2 + 1}. `;
    return make("button", { className: "move", "data-key": `ply${at}`, onclick }, number + text);
  };
  return make("div", { className: "marked" }, texts.map(moveElement));
}

/** The editor lists what is wrong with an illegal diagram. */
const isNotInEditor = ({ fen, remedy }) =>
  fen || remedy || !isSettingUp() || !findings.latest.diagram || isDraftLegal();

function card() {
  const found = findings.latest;
  if (!found) return [];
  const { known = [], guesses = [], remarks = [], legend, used, buildCommand } = found;
  const help = (...parts) => make("p", { className: "help" }, ...parts);
  const guess = (text) =>
    make("p", { className: "guess" }, make("b", {}, say("unproved")), " ", text);
  return [
    make("h3", {}, found.title),
    found.headline && make("p", {}, found.headline),
    ...found.findings.filter(isNotInEditor).map(findingElement),
    found.picture && !isSettingUp() && pictureElement(found.picture),
    ...mendElements(found),
    ...known.map((text) => make("p", {}, text)),
    ...guesses.map(guess),
    used && help(used),
    buildCommand && help(say("toBuild"), " ", make("code", {}, buildCommand)),
    ...auditElements(found),
    found.line && markedLine(found),
    legend && help(legend),
    ...remarks.map((text) => help(text)),
    editElements(found),
  ];
}

/** The address has no room for comments, so after a reload they are fetched again. */
async function restoreComments() {
  const { root } = state;
  root.comment = "";
  const record = await ask("record", whichRecord(), () => {});
  if (record?.fen !== root.fen) return;
  root.comment = record.comment;
  const nodes = [root];
  for (const { parent, move, comment } of record.nodes) {
    const node = nodes[parent]?.children.find((child) => child.move === move);
    nodes.push(node && Object.assign(node, { comment }));
  }
  changed();
}

let reopened = null;

/** Back can lead to a diagram that the record no longer has, and its verdict is not about that. */
async function showPresentDiagram({ diagram, findings }) {
  const fens = [diagram, ...findings.map(({ fen }) => fen)];
  if (!diagram || !state.root || fens.includes(state.root.fen) || reopened === state.root) return;
  reopened = state.root;
  const record = await ask("record", whichRecord());
  if (record && state.root === reopened) showRecord(record, { mode: state.mode }, changed);
}

/** On a phone the list lies below the card, which may have scrolled away. */
function bringIntoView() {
  state.isRecordChosen = false;
  byId("record").scrollTop = 0;
  byId("record").firstElementChild.scrollIntoView({ block: "nearest" });
}

byId("save").onclick = () => saveDiagram(state.draft);

watch(() => {
  const isOpen = hasCollection() && state.record !== null;
  const { changes, flip, draft } = state;
  findings.want(isOpen ? { ...whichRecord(), changes, row: rowAt(state.record) } : null);
  const found = findings.latest;
  if (isOpen && state.root?.isChecked && state.root.comment === undefined) restoreComments();
  if (found) followBoard(found);
  if (found) showPresentDiagram(found);
  if (found || !isOpen) {
    const view = [isSettingUp(), isDraftLegal()];
    refill(byId("record"), [found, mends.latest, mends.running, isAuditing(), flip, view], card);
  }
  if (found && state.isRecordChosen) bringIntoView();
  byId("save").hidden = !found?.diagram || found.diagram === draft;
  byId("save").disabled = !isDraftLegal();
});
