// Every legal move and every answer comes from the data: nothing here knows how a piece moves.

const REPLY_MS = 550;
const SOLUTION_MS = 900;
const BARRED = "!";
const STORE = "xq-book-solved";

const board = new Board(choose);
const solved = new Set(stored());
let number, puzzle, game, timer;

// A page opened from a file or in a private window may have no storage; it plays all the same.
function stored() {
  try {
    return [...JSON.parse(localStorage.getItem(STORE) || "[]")];
  } catch {
    return [];
  }
}

function markSolved() {
  solved.add(puzzle.id);
  try {
    localStorage.setItem(STORE, JSON.stringify([...new Set([...stored(), ...solved])]));
  } catch {
    // The mark then lasts until the page is closed.
  }
}

function phrase(key, values = {}) {
  return book.say[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function tell(key, tone = "", values = {}) {
  byId("message").textContent = phrase(key, { defender: puzzle.defender, left: game.left, ...values });
  byId("message").className = tone;
}

function openPuzzle(wanted) {
  clearTimeout(timer);
  number = Math.min(Math.max(Math.floor(wanted) || 1, 1), book.puzzles.length);
  puzzle = book.puzzles[number - 1];
  // `phase` is playing, waiting (for a reply), wrong, or over. `shown` plies are on the board.
  game = { phase: "playing", stage: puzzle.stages[0], left: puzzle.mate, plies: [], shown: 0, hints: 0 };
  byId("task").textContent = puzzle.task;
  byId("name").textContent = [phrase("puzzle", { number }), puzzle.title].filter(Boolean).join(" · ");
  byId("name").title = puzzle.title;
  byId("grade").textContent = puzzle.grade;
  tell("begin");
  draw();
  const [list, current] = [byId("contents"), byId("contents").children[number - 1]];
  list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
}

function legalMoves() {
  if (game.phase !== "playing") return [];
  const wrong = game.stage.wrong.split(" ").filter(Boolean);
  return [...game.stage.right.map((right) => right.move), ...wrong.map((w) => w.slice(0, 4))];
}

function shownPoints() {
  return game.plies.slice(0, game.shown).reduce((points, ply) => afterMove(points, ply.move), puzzle.points);
}

// `from` is given when a piece was dragged.
function choose(square, from) {
  if (game.phase === "wrong") takeBack();
  if (game.phase !== "playing") return;
  const points = shownPoints();
  const isOwn = (at) => (puzzle.flip ? /[a-z]/ : /[A-Z]/).test(points[offsetOf(at)]);
  if (from) game.held = isOwn(from) ? from : null;
  const moves = legalMoves();
  if (moves.includes(game.held + square)) return attempt(game.held + square);
  if (isOwn(square)) {
    game.held = square === game.held ? null : square;
    if (!moves.some((move) => originOf(move) === square)) tell("stuck", "bad");
    else if (byId("message").className === "bad") tell("begin");
  } else if (game.held) {
    game.held = null;
    tell("illegal", "bad");
  }
  draw();
}

function attempt(move) {
  const right = game.stage.right.find((entry) => entry.move === move);
  game.held = null;
  if (!right) return refute(move);
  game.hints = 0;
  game.phase = right.end ? "over" : "waiting";
  if (right.end) {
    markSolved();
    tell(right.end, "good");
  } else {
    timer = setTimeout(() => defend(right), REPLY_MS);
  }
  play(move, right.text);
}

function defend(right) {
  Object.assign(game, { phase: "playing", stage: puzzle.stages[right.next], left: game.left - 1 });
  tell("right", "good", { reply: right.replyText });
  play(right.reply, right.replyText);
}

function refute(move) {
  const reply = game.stage.wrong.split(" ").find((wrong) => wrong.startsWith(move)).slice(4);
  const first = game.plies.length === 0 && puzzle.first[move];
  game.phase = "wrong";
  game.rightPlies = game.plies.length;
  play(move);
  if (reply === BARRED || !reply) return tell(reply ? "barred" : "missed", "bad");
  if (first) tell(first[0], "bad", { move: first[1], reply: first[2] });
  else tell("held", "bad");
  timer = setTimeout(() => play(reply), REPLY_MS);
}

function takeBack() {
  clearTimeout(timer);
  game.plies.length = game.shown = game.rightPlies;
  game.phase = "playing";
  tell("begin");
  draw();
}

// A ply without text is a wrong move or its refutation, and stays out of the list.
function play(move, text) {
  game.plies.push({ move, text });
  show(game.plies.length);
}

function show(plies) {
  const forward = plies === game.shown + 1;
  game.shown = plies;
  draw();
  if (forward) board.slide(game.plies[plies - 1].move);
}

function hint() {
  game.hints += 1;
  game.held = null;
  tell(game.hints > 1 ? "hintMove" : "hintPiece", "", { move: game.stage.right[0].text });
  draw();
}

function showSolution() {
  if (game.phase === "wrong") takeBack();
  for (let stage = game.stage; stage; ) {
    const [right] = stage.right;
    game.plies.push({ move: right.move, text: right.text });
    if (right.reply) game.plies.push({ move: right.reply, text: right.replyText });
    stage = puzzle.stages[right.next];
  }
  Object.assign(game, { phase: "over", held: null, hints: 0 });
  tell("shown");
  const step = () => {
    show(game.shown + 1);
    if (game.shown < game.plies.length) timer = setTimeout(step, SOLUTION_MS);
  };
  step();
}

function marks(points, targets) {
  const found = targets.map((at) =>
    points[offsetOf(at)] === "." ? board.circle(at, 9, "target") : board.circle(at, 29, "capture"),
  );
  if (game.phase === "playing" && game.hints) {
    const { move } = game.stage.right[0];
    found.push(board.circle(originOf(move), 29, "hinted"));
    if (game.hints > 1) found.push(board.arrow(move, "hint"));
  }
  if (game.held) found.push(board.circle(game.held, 29, "held"));
  if (game.phase === "wrong" && game.plies.length === game.rightPlies + 2) {
    found.push(board.arrow(game.plies[game.plies.length - 1].move, "bad"));
  }
  return found;
}

function draw() {
  const [points, moves, { phase, held }] = [shownPoints(), legalMoves(), game];
  const targets = moves.filter((move) => originOf(move) === held).map(targetOf);
  const last = game.shown ? game.plies[game.shown - 1].move : null;
  const live = [...moves.map(originOf), ...targets];
  board.draw({ points, flip: puzzle.flip, last, live, held, marks: () => marks(points, targets) });
  byId("player").dataset.phase = phase;
  byId("hint").hidden = phase === "wrong";
  byId("retry").hidden = phase !== "wrong";
  byId("hint").disabled = phase !== "playing";
  byId("solution").disabled = phase === "waiting" || phase === "over";
  byId("previous").disabled = number === 1;
  byId("next").disabled = number === book.puzzles.length;
  byId("next").classList.toggle("main", phase === "over" && !byId("next").disabled);
  const named = phase === "over" && puzzle.patterns && isMainLine();
  byId("patterns").textContent = named ? phrase("pattern", { names: puzzle.patterns }) : "";
  drawMoves();
  drawContents();
}

// The patterns are those of the main line; a dual may end in quite another way.
function isMainLine() {
  let stage = puzzle.stages[0];
  return game.plies.every((ply, index) => {
    if (index % 2) return true;
    const [right] = stage.right;
    stage = puzzle.stages[right.next];
    return ply.move === right.move;
  });
}

function drawMoves() {
  const list = byId("moves");
  const plies = game.plies.filter((ply) => ply.text);
  if (!plies.length) list.replaceChildren();
  // Buttons that are there already stay, so that the keyboard keeps its place.
  for (let index = list.querySelectorAll("button").length; index < plies.length; index++) {
    if (index % 2 === 0) list.appendChild(document.createElement("li")).append(`${index / 2 + 1}.`);
    const button = list.lastChild.appendChild(document.createElement("button"));
    button.textContent = plies[index].text;
    button.classList.toggle("red", (index % 2 === 1) === puzzle.flip);
    button.onclick = () => {
      clearTimeout(timer);
      show(index + 1);
    };
  }
  list.querySelectorAll("button").forEach((button, index) => {
    button.disabled = game.phase !== "over";
    button.setAttribute("aria-current", index + 1 === game.shown);
  });
}

function drawContents() {
  const done = book.puzzles.map(({ id }) => solved.has(id));
  [...byId("contents").children].forEach((button, index) => {
    const name = phrase("puzzle", { number: index + 1 });
    button.classList.toggle("solved", done[index]);
    button.setAttribute("aria-label", done[index] ? `${name}, ${book.say.solvedMark}` : name);
    button.setAttribute("aria-current", index + 1 === number);
  });
  const counts = { solved: done.filter(Boolean).length, count: done.length };
  byId("progress").textContent = phrase("progress", counts);
}

// The address names the puzzle, so that a teacher can link to one and a reload stays on it.
function go(wanted) {
  openPuzzle(wanted);
  scrollTo(0, 0);
  try {
    history.replaceState(null, "", `#${number}`);
  } catch {
    // Some viewers do not let a page change its address.
  }
}

function start() {
  book.puzzles.forEach((_, index) => {
    const button = byId("contents").appendChild(document.createElement("button"));
    button.textContent = index + 1;
    button.onclick = () => go(index + 1);
  });
  byId("hint").onclick = hint;
  byId("retry").onclick = () => {
    takeBack();
    board.buttons.find((button) => button.tabIndex === 0).focus({ preventScroll: true });
  };
  byId("solution").onclick = showSolution;
  byId("restart").onclick = () => openPuzzle(number);
  byId("previous").onclick = () => go(number - 1);
  byId("next").onclick = () => go(number + 1);
  byId("print").onclick = () => print();
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    game.held = null;
    if (game.phase === "wrong") takeBack();
    else draw();
  });
  const openLinked = () => openPuzzle(Number(location.hash.slice(1)));
  addEventListener("hashchange", openLinked);
  byId("player").hidden = false;
  openLinked();
}

start();
