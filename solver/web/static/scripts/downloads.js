// Saving a collection, its audit report or a book of it, as a new file.

import { byId, given, make, say, write } from "./page.js";
import { Query } from "./server.js";
import { changed, state, watch } from "./state.js";

const REVOKE_MS = 60_000;
const dialog = byId("download-dialog");
const download = new Query("download", {
  onEvent: (event) => event.file && save(event.file),
  onRefusal: (reason) => (refusal = reason),
});
let refusal = "";

function save({ name, content }) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
}

function begin(kind) {
  refusal = "";
  download.start(kind && { collection: state.collection, kind });
  changed();
}

function groupElements({ label, options }) {
  const buttons = Object.entries(options).map(([kind, text]) =>
    make("button", { className: "plain", "data-kind": kind, onclick: () => begin(kind) }, text),
  );
  return [make("h3", {}, label), make("div", { className: "row" }, buttons)];
}

byId("downloads").append(...given.downloads.flatMap(groupElements));
byId("download").onclick = () => dialog.showModal();
dialog.onclose = () => begin(null);

watch(() => {
  byId("downloading").classList.toggle("idle", !download.running);
  byId("downloading").value = download.latest?.progress ?? 0;
  write("download-note", refusal || (download.latest?.note ?? ""));
  dialog.querySelector("[data-close]").textContent = say(download.running ? "stop" : "close");
});
