// A collection: the list of its records, its audit, and stepping from one finding to the next.

import { chosenRecords } from "/board/records.js";
import { keepInView } from "/board/stepper.js";
import { navigate } from "./address.js";
import { byId, make, refill, say, toast, write } from "./page.js";
import { Query, ask } from "./server.js";
import { changed, state, watch } from "./state.js";
import { grow, newTree } from "./tree.js";

const PAGE_OF_ROWS = 200;

const contents = new Query("collection", { onRefusal: forget });
const audit = new Query("audit", {
  onEvent(event) {
    if (event.row) updateRow(event.row);
    else contents.latest = event;
  },
});
const filters = byId("browse");
let rowsShown = PAGE_OF_ROWS;

/** A row is `{place, title}` and what `records.js` reads, and once audited `{verdict, kind}`. */
const rows = () => contents.latest?.rows ?? [];
const listed = () => chosenRecords(rows(), filters, contents.latest?.equivalents);

export const hasCollection = () => state.collection !== null;
export const whichRecord = () => ({ collection: state.collection, place: state.record });
export const rowAt = (place) => rows()[place];

/** Ask again for what a restart, another tab or another server may have changed. */
export async function refreshCollection() {
  const { collection } = state;
  if (!contents.latest || audit.running) return;
  const latest = await ask("collection", { collection }, forget);
  if (latest && collection === state.collection) contents.latest = latest;
  changed();
}

export function updateRow(row) {
  if (contents.latest) contents.latest.rows[row.place] = row;
}

/** Take the server's answer to a file. A lone record goes straight to the board or the editor. */
export function openCollection({ collection, count, first }, go = navigate) {
  filters.reset();
  rowsShown = PAGE_OF_ROWS;
  if (collection === state.collection) refreshCollection();
  if (count > 1) return showRecord(first, { collection }, go);
  const place = first.isBare ? { record: null } : { collection };
  const isReady = first.legal && !first.picture;
  const mode = isReady ? { mode: "analyse" } : { mode: "setup", draft: first.fen };
  const view = first.picture && { flip: first.picture.isFlipped };
  showRecord(first, { ...place, ...mode, ...view }, go);
}

export function showRecord(
  { place, fen, nodes, comment, legal, warning, picture },
  changes = {},
  go = navigate,
) {
  const root = Object.assign(newTree(fen), { comment, isChecked: legal, isIllegal: !legal });
  toast(warning);
  go({
    root: grow(root, nodes),
    node: root,
    record: place,
    picture,
    mode: "collection",
    tab: "moves",
    ...changes,
  });
}

export async function openRecord(place) {
  const record = await ask("record", { collection: state.collection, place });
  if (record) showRecord(record, { isRecordChosen: true });
}

export function forget(reason) {
  toast(reason);
  changed({ collection: null, record: null, mode: state.mode.replace("collection", "analyse") });
}

/** Where the filters hide the open record, the book's order says what lies before and after it. */
function neighbour(step, all = listed()) {
  const at = all.findIndex((row) => row.place === state.record);
  if (at >= 0 || filters.sort.value) return all[at + step];
  const from = state.record ?? -1;
  return step > 0 ? all.find((row) => row.place > from) : all.findLast((row) => row.place < from);
}

function rowElement({ place, title, verdict, kind, isChanged, isSuspected, measures }) {
  const measure = measures[filters.sort.value.replace("-", "")];
  return make(
    "button",
    { "data-key": place, "aria-current": place === state.record, onclick: () => openRecord(place) },
    make("small", {}, `${place + 1}`),
    make("span", {}, title),
    measure && make("i", {}, measure),
    isChanged && make("i", {}, say("mended")),
    isSuspected && make("i", { className: "guess" }, say("suspected")),
    verdict && make("span", { className: `chip ${kind}` }, verdict),
  );
}

function showFolders() {
  const folders = contents.latest?.folders ?? [];
  filters.folder.hidden = folders.length < 2;
  refill(filters.folder, folders, () =>
    [say("allFolders"), ...folders].map((name) => make("option", {}, name)),
  );
}

function showList(all) {
  const current = Math.max(
    0,
    all.findIndex((row) => row.place === state.record),
  );
  // Only the rows around the open record are drawn, so that a long collection stays quick.
  const page = current - (current % PAGE_OF_ROWS);
  const first = Math.max(0, page + PAGE_OF_ROWS - rowsShown);
  const shown = all.slice(first, page + rowsShown);
  const more = () => {
    const onclick = () => {
      rowsShown += PAGE_OF_ROWS;
      changed();
    };
    return make("button", { className: "more", onclick }, say("more"));
  };
  const box = byId("records");
  refill(box, [shown, state.record, all.length, rows().length, filters.sort.value], () => [
    first > 0 && more(),
    ...shown.map(rowElement),
    first + shown.length < all.length && more(),
    !all.length && rows().length && make("p", { className: "help" }, say("noMatch")),
  ]);
  const row = box.querySelector('[aria-current="true"]');
  if (row && box.dataset.record !== row.dataset.key) keepInView(box, row);
  box.dataset.record = row?.dataset.key;
}

function showProgress() {
  const audited = rows().filter((row) => row.verdict);
  const counts = {
    total: rows().length,
    done: audited.length,
    flawed: audited.filter((row) => row.flawed).length,
    open: audited.filter((row) => row.kinds.includes("undecided")).length,
  };
  const isStarted = audit.running || counts.done > 0;
  write("collection-name", contents.latest?.name ?? "");
  const notices = contents.latest?.notices ?? [];
  refill(byId("notices"), notices, () => notices.map((text) => make("p", {}, text)));
  write("collection-summary", say(isStarted ? "audited" : "records", counts));
  byId("collection-summary").setAttribute("aria-busy", audit.running);
  write("audit", say(audit.running ? "stop" : counts.done > 1 ? "auditOn" : "audit"));
  byId("audit").hidden = !audit.running && counts.done === counts.total;
  byId("auditing").classList.toggle("idle", !audit.running);
  byId("auditing").value = counts.done / (counts.total || 1);
}

byId("audit").onclick = () => {
  audit.start(audit.running ? null : { collection: state.collection });
  changed();
};
byId("previous").onclick = () => openRecord(neighbour(-1).place);
byId("next").onclick = () => openRecord(neighbour(1).place);
filters.oninput = () => changed();
filters.onsubmit = (event) => {
  event.preventDefault();
  const [first] = listed();
  if (first) openRecord(first.place);
};

addEventListener("focus", refreshCollection);

let watched = null;
let wasOnline = true;

watch(() => {
  if (state.online && !wasOnline) refreshCollection();
  wasOnline = state.online;
  if (watched !== state.collection) audit.start(null);
  watched = state.collection;
  contents.want(hasCollection() ? { collection: state.collection } : null);
  if (!hasCollection()) return;
  showProgress();
  showFolders();
  const all = listed();
  showList(all);
  byId("previous").disabled = !neighbour(-1, all);
  byId("next").disabled = !neighbour(1, all);
});
