// The numbers of the book's puzzles with their marks, and the way to clear those.

import { filled } from "../html/board/settings.js";
import { keepInView } from "../html/board/stepper.js";
import { book, byId } from "./data.js";
import { Marks } from "./marks.js";

export const marks = new Marks(book.id);
let currentNumber = 0;

export function drawContents(current = currentNumber) {
  const [all, buttons] = [marks.all(), [...byId("contents").children]];
  buttons.forEach((button, index) => {
    const mark = all[index + 1];
    const label = book.say[`${mark}Puzzle`] ?? book.say.puzzle;
    button.className = mark ?? "";
    button.title = filled(label, { number: index + 1 });
    button.setAttribute("aria-label", button.title);
    button.setAttribute("aria-current", index + 1 === current);
  });
  const given = Object.values(all);
  const solved = given.filter((mark) => mark === "solved").length;
  byId("progress").textContent = filled(book.say.progress, { solved, total: buttons.length });
  byId("clear-question").textContent = filled(book.say.clearQuestion, { total: given.length });
  byId("clear").disabled = !given.length;
  if (current !== currentNumber) keepInView(byId("contents"), buttons[current - 1]);
  currentNumber = current;
}

/** `onChoose(number)` opens a puzzle. */
export function makeContents(onChoose) {
  book.puzzles.forEach((_, index) => {
    const button = byId("contents").appendChild(document.createElement("button"));
    button.textContent = index + 1;
    button.onclick = () => onChoose(index + 1);
  });
  const dialog = byId("clear-dialog");
  byId("clear").onclick = () => dialog.showModal();
  byId("keep").onclick = () => dialog.close();
  byId("erase").onclick = () => {
    marks.clear();
    dialog.close();
    drawContents();
  };
  addEventListener("storage", () => drawContents());
}
