// The second half of a double tap does nothing: by then the first may have moved or changed what
// lies under the finger. It comes with the board, which every page has.

const TOUCH_MS = 400;
const NEAR_PIXELS = 30;
/** These have their own use for a double click. */
const FIELDS = "input, textarea, select, option";

let firstTap = null;
let tapIsByMouse = true;

function isSecondTap(event) {
  // A mouse has the system's own setting for a double click.
  if (tapIsByMouse) return event.detail > 1;
  const { time, x, y, box } = firstTap;
  const { clientX, clientY } = event;
  // A tap beside what was first pressed is aimed at something else, such as the next point.
  const isInBox =
    clientX >= box.left && clientX <= box.right && clientY >= box.top && clientY <= box.bottom;
  const isNear = Math.hypot(clientX - x, clientY - y) < NEAR_PIXELS;
  return event.timeStamp - time < TOUCH_MS && isNear && isInBox;
}

function screenTap(event) {
  const isByKeyboard = event.detail === 0;
  if (isByKeyboard || event.target.matches(FIELDS)) return;
  const pressed = event.target.closest("button, a, label, summary") ?? event.target;
  // A button with `data-repeats` is meant to be pressed in quick succession.
  const isMeant = pressed === firstTap?.pressed && "repeats" in pressed.dataset;
  if (firstTap && isSecondTap(event) && !isMeant) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const { timeStamp: time, clientX: x, clientY: y } = event;
  firstTap = { pressed, time, x, y, box: pressed.getBoundingClientRect() };
}

addEventListener("pointerdown", (event) => (tapIsByMouse = event.pointerType === "mouse"), true);
addEventListener("click", screenTap, true);
