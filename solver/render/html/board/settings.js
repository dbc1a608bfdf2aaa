// What Python put in the page for all its boards: sizes, names and sentences.

export const boardSettings = JSON.parse(document.getElementById("xq-board-settings").textContent);

/** A sentence with its `{gaps}` filled. */
export function filled(sentence, values = {}) {
  return sentence.replace(/\{(\w+)\}/g, (_, gap) => values[gap]);
}
