// All that the page shows follows from `state`. Change it, then call `changed`.

export const state = {
  /** "setup", "analyse", "play", or "collection", which is analysis with the records in front. */
  mode: "setup",
  /** The position and its variations, and the node on the board. See tree.js. */
  root: null,
  node: null,
  /** The FEN being set up. It need not be legal. */
  draft: "",
  flip: false,
  /** In "play", the side that the user has: "w" or "b". */
  human: "w",
  /** In "play", the node that the game has come to. The board may show an earlier one. */
  end: null,
  /** The server's name for this tab's collection, and the place in it of the open record. */
  collection: null,
  record: null,

  // The rest is not kept in the address.
  tab: "moves",
  /** What the diagram was read from, if a picture. See `picture_of` in the server. */
  picture: null,
  /** The point whose attackers are shown. */
  point: null,
  /** What the board shows for the row that the pointer or the keyboard is on: arrows, mostly. */
  preview: null,
  /** Whether the open record was just chosen from the list, and is yet to be brought into view. */
  isRecordChosen: false,
  /** How often this tab has changed a record, or audited one again. */
  changes: 0,
  online: true,
};

const views = [];
const liveViews = [];
let isScheduled = false;
let isPressing = false;

/** Call `update` after every change. Only a `live` view is updated in the middle of a press. */
export function watch(update, { live = false } = {}) {
  (live ? liveViews : views).push(update);
}

export function changed(changes = {}) {
  Object.assign(state, changes);
  if (isScheduled) return;
  isScheduled = true;
  queueMicrotask(() => {
    isScheduled = false;
    for (const update of liveViews) update();
    if (!isPressing) for (const update of views) update();
  });
}

let isFrameAsked = false;

/** `changed` for news from the server, of which many pieces may come within one frame. */
export function changedByNextFrame() {
  if (isFrameAsked) return;
  isFrameAsked = true;
  requestAnimationFrame(() => {
    isFrameAsked = false;
    changed();
  });
}

// Proofs arrive at any time, and a row that is replaced between press and release loses its click.
addEventListener("pointerdown", (event) => (isPressing = event.button === 0), true);
for (const type of ["click", "pointercancel", "keydown", "contextmenu"]) {
  addEventListener(type, endPress, true);
}
addEventListener("pointerup", () => setTimeout(endPress, 60), true);

function endPress() {
  if (!isPressing) return;
  isPressing = false;
  setTimeout(changed);
}

/** Properties for `make`, by which an element shows `{arrows, marks}` on the board. */
export function previewing(preview) {
  const show = () => state.preview !== preview && changed({ preview });
  const hide = () => changed({ preview: null });
  // Not on entering: a row that appears under a resting pointer was not asked about.
  return { onpointermove: show, onpointerleave: hide, onfocus: show, onblur: hide };
}
