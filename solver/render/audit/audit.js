// The report's filters, and the diagrams of a row once it is opened.

import { LineViewer } from "../html/board/line.js";
import { chosenRecords } from "../html/board/records.js";

const settings = JSON.parse(document.getElementById("report").textContent);
const form = document.getElementById("filters");
const list = document.getElementById("records");
const more = document.getElementById("more");
const packs = [...document.querySelectorAll("script.pack")];
const firstRows = [...list.children].map((row) => row.outerHTML);
const FILTERS = ["show", "folder", "sort", "find"];

function unpacked(element) {
  const bytes = Uint8Array.from(atob(element.textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

function drawDiagrams(row) {
  for (const figure of row.querySelectorAll("figure:empty")) {
    const line = JSON.parse(figure.dataset.line);
    const moves = line.moves ? line.moves.split(" ") : [];
    const texts = line.texts ? line.texts.split("|") : moves;
    new LineViewer(figure).show({ ...line, moves, texts });
  }
}

// `toggle` does not bubble.
list.addEventListener("toggle", ({ target }) => target.open && drawDiagrams(target), true);
addEventListener("beforeprint", () => {
  for (const row of list.querySelectorAll(".row.error, .row.flaw")) {
    row.open = true;
    drawDiagrams(row);
  }
});

const lines = await unpacked(document.querySelector("script.index"));
const index = lines.map((line, number) => {
  const [severity, verdict, folder, length, difficulty, words] = line.split(" ");
  const measures = { length: Number(length), difficulty: Number(difficulty) };
  return { number, kinds: [severity, verdict], folder: Number(folder), ...measures, words };
});

async function rowsAt(numbers) {
  const opened = new Map([[0, firstRows]]);
  const rows = [];
  for (const number of numbers) {
    const pack = Math.floor(number / settings.pack);
    if (!opened.has(pack)) opened.set(pack, await unpacked(packs[pack - 1]));
    rows.push(opened.get(pack)[number % settings.pack]);
  }
  return rows.join("");
}

let matches = [];
let latest = 0;

/** List the next matches, from `start` on. A later call overtakes this one. */
async function listFrom(start) {
  const turn = ++latest;
  list.setAttribute("aria-busy", "true");
  const rows = await rowsAt(matches.slice(start, start + settings.pack));
  if (turn !== latest) return;
  if (start === 0) list.replaceChildren();
  list.insertAdjacentHTML("beforeend", rows);
  list.setAttribute("aria-busy", "false");
  more.hidden = list.children.length === matches.length;
  document.getElementById("shown").textContent = settings.shown
    .replace("{matching}", matches.length.toLocaleString("en"))
    .replace("{all}", index.length.toLocaleString("en"));
}

function applyFilters() {
  for (const button of document.querySelectorAll("[data-show]")) {
    button.setAttribute("aria-pressed", button.dataset.show === form.show.value);
  }
  list.dataset.sort = form.sort.value;
  matches = chosenRecords(index, form, settings.equivalents).map((record) => record.number);
  listFrom(0);
}

// The filters live in the address, so Back, reload and a copied link all keep them.
function readAddress() {
  const stored = new URLSearchParams(location.hash.slice(1));
  for (const name of FILTERS) {
    form[name].value = stored.get(name) ?? "";
    if (form[name].selectedIndex === -1) form[name].value = "";
  }
  applyFilters();
}

/** Typing one query is one step of the history, however many keys it takes. */
function writeAddress(changed) {
  const chosen = FILTERS.map((name) => [name, form[name].value]).filter(([, value]) => value);
  const address = `#${new URLSearchParams(chosen)}`;
  if (changed === "find" && history.state === "find") history.replaceState(changed, "", address);
  else history.pushState(changed, "", address);
  applyFilters();
}

function toggleFilter(name, value) {
  form[name].value = form[name].value === value ? "" : value;
  writeAddress(name);
}

form.addEventListener("input", ({ target }) => writeAddress(target.name));
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => listFrom(list.children.length));
for (const name of ["show", "folder"]) {
  for (const button of document.querySelectorAll(`[data-${name}]`)) {
    button.addEventListener("click", () => toggleFilter(name, button.dataset[name]));
  }
}
addEventListener("popstate", readAddress);
readAddress();
