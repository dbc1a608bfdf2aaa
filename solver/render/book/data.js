// What Python put in the page: the puzzles, the sentences, and the index of the endgame tables.

export const byId = (id) => document.getElementById(id);
export const book = JSON.parse(byId("data").textContent);
