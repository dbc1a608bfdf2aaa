// Which puzzles of this book the student has solved, and of which they have seen the answer.

/** The browser's storage is the one copy, which all tabs of the book share. */
export class Marks {
  #store;
  // A page opened from a file or in a private window may have no storage. Its marks then last
  // until it is closed.
  #unstored = null;

  constructor(bookId) {
    this.#store = `xq-book-${bookId}`;
  }

  /** By number: "solved" or "seen". */
  all() {
    try {
      return this.#unstored ?? { ...JSON.parse(localStorage.getItem(this.#store)) };
    } catch {
      return {};
    }
  }

  /** The first mark stays: a copied answer is no solving, and a later look undoes none. */
  add(number, mark) {
    this.#save({ [number]: mark, ...this.all() });
  }

  clear() {
    this.#save({});
  }

  #save(marks) {
    try {
      localStorage.setItem(this.#store, JSON.stringify(marks));
    } catch {
      this.#unstored = marks;
    }
  }
}
