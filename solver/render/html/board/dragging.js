// Following one press of a mouse, a pen or a finger until it ends.

const DRAG_PIXELS = 5;

/**
 * `onDrag(pointer)` is called once the press has travelled. It ends in one of `onDrop(pointer)`,
 * `onTap()` if it never travelled, and `onCancel()` if the browser took it away.
 */
export function followPress(press, { onDrag, onDrop, onTap, onCancel }) {
  const following = new AbortController();
  let dragged = false;

  function listen(type, handle) {
    const ofThisPress = (event) => event.pointerId === press.pointerId && handle(event);
    addEventListener(type, ofThisPress, { signal: following.signal });
  }

  listen("pointermove", (event) => {
    const travelled = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    dragged ||= travelled > DRAG_PIXELS;
    if (dragged) onDrag(event);
  });
  listen("pointerup", (event) => {
    following.abort();
    if (dragged) onDrop(event);
    else onTap?.();
  });
  listen("pointercancel", () => {
    following.abort();
    onCancel();
  });
}
