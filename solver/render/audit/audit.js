"use strict";
const body = document.querySelector("#records tbody");
const rows = [...body.rows];
const headings = [...document.querySelectorAll("#records th")];
const bars = [...document.querySelectorAll("#chart button")];
const verdict = document.getElementById("verdict");
const search = document.getElementById("search");
const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
const collator = new Intl.Collator("zh", { numeric: true });

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  let shown = 0;
  rows.forEach((row, index) => {
    const fits = !verdict.value || row.dataset.kinds.split(" ").includes(verdict.value);
    row.hidden = !(fits && words.every((word) => texts[index].includes(word)));
    shown += !row.hidden;
  });
  for (const bar of bars) bar.setAttribute("aria-pressed", bar.value === verdict.value);
  document.getElementById("shown").textContent = `${shown} of ${rows.length} shown`;
}

// Empty cells go last in either direction, and ties keep the order of the files.
function sort(heading, column) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const keyed = rows.map((row) => [row.cells[column].textContent.replace(/^≤ /, ""), row]);
  keyed.sort(([a], [b]) => !a - !b || sign * collator.compare(a, b));
  body.replaceChildren();
  for (const [, row] of keyed) body.append(row);
}

headings.forEach((heading, column) => heading.addEventListener("click", () => sort(heading, column)));
for (const bar of bars) {
  bar.addEventListener("click", () => {
    verdict.value = verdict.value === bar.value ? "" : bar.value;
    filter();
  });
}
verdict.addEventListener("change", filter);
search.addEventListener("input", filter);
filter();
