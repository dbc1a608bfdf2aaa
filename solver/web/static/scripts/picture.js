// The picture that a diagram was read from: beside the board in Set up, with the doubts marked.

import { pieceAt, pointsOf } from "/board/points.js";
import { byId, make, refill, say } from "./page.js";
import { state, watch } from "./state.js";

/** Those doubtful points that still have what was read there. */
export function doubtfulPoints() {
  const { picture, draft } = state;
  const isAsRead = (square) =>
    pieceAt(pointsOf(draft), square) === pieceAt(pointsOf(picture.fen), square);
  return picture ? picture.uncertain.filter(isAsRead) : [];
}

export function pictureElement({ image, caption }) {
  return make("img", { className: "crop", src: image, alt: caption, title: caption });
}

watch(() => {
  const { picture, mode } = state;
  byId("picture").hidden = !picture;
  if (mode !== "setup" || !picture) return;
  const words = say(doubtfulPoints().length ? "compareMarked" : "comparePicture");
  refill(byId("picture"), [picture.image, words], () => [
    pictureElement(picture),
    make("figcaption", { className: "help" }, words),
  ]);
});
