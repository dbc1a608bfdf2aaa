// Run in a book's page. The scripts of the drills are put before it, in one scope.

/** For each move of a position: its text in each notation, and what it chases in each reading. */
function describeMoves({ points, red }, notations) {
  const described = legalSteps(points, red).map((step) => [
    moveOf(step),
    [
      notations.map((words) => spelt(points, step, words)),
      READINGS.map((reading) => [...new Set(chased(points, step, reading))].sort((a, b) => a - b)),
    ],
  ]);
  return Object.fromEntries(described);
}

function rulingOnMoves({ points, moves }) {
  const cycle = moves.map((move) => {
    const turn = { points, step: stepOf(move) };
    points = afterStep(points, turn.step);
    return turn;
  });
  return rulingOn(cycle);
}

/** A student who plays at random, and takes back what is wrong. Returns all that was said. */
async function playAtRandom(number, turns, seed) {
  const book = JSON.parse(document.getElementById("data").textContent);
  const puzzle = book.puzzles[number];
  const attempt = new DrillAttempt(puzzle, book.words);
  attempt.begin(await Tables.load(book.tables, puzzle.halves))?.();
  const told = [];
  while (told.length < turns && attempt.phase === "playing") {
    seed = (seed * 48271) % 2147483647;
    const [before, moves] = [attempt.plies.map((ply) => ply.move), attempt.legalMoves];
    const started = performance.now();
    attempt.play(moves[seed % moves.length])?.();
    const played = attempt.plies.slice(before.length).map((ply) => ply.move);
    told.push({ before, played, ...attempt.remark, ms: performance.now() - started });
    if (attempt.phase === "wrong") attempt.takeBack();
  }
  return told;
}
