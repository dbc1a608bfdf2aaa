// Which puzzles of this book the student has solved, and of which they have seen the answer.

export class Marks {
  #store;
  #marks = {};
  #cleared = null;

  constructor(bookId) {
    this.#store = `xq-book-${bookId}`;
    this.#load();
  }

  /** "solved", "seen", or undefined. */
  of(number) {
    return this.#marks[number];
  }

  count(mark) {
    return Object.values(this.#marks).filter((other) => other === mark).length;
  }

  get isEmpty() {
    return Object.keys(this.#marks).length === 0;
  }

  get canRestore() {
    return this.isEmpty && this.#cleared !== null;
  }

  /** The first mark stays: a copied answer is no solving, and a later look undoes none. */
  add(number, mark) {
    this.#load();
    this.#marks[number] ??= mark;
    this.#save();
  }

  clear() {
    [this.#cleared, this.#marks] = [this.#marks, {}];
    this.#save();
  }

  restore() {
    [this.#cleared, this.#marks] = [null, this.#cleared];
    this.#save();
  }

  // A page opened from a file or in a private window may have no storage. Its marks then last
  // until it is closed.
  #load() {
    try {
      this.#marks = { ...this.#marks, ...JSON.parse(localStorage.getItem(this.#store)) };
    } catch {}
  }

  #save() {
    try {
      localStorage.setItem(this.#store, JSON.stringify(this.#marks));
    } catch {}
  }
}
