// A frame that follows its content can be taller than the screen. This tells the styles how much of it is out of sight,
// so that dialogs and notices appear where the reader is looking.

/** A smaller part would squash a dialog, which is then better partly off the screen. */
const LEAST_HEIGHT = 320;

/** Keeps `--above` and `--below` as they were at the reader's last action. No event tells a frame that its host scrolls. */
export function trackPartInView() {
  if (parent === self) return;
  const viewport = document.createElement("div");
  viewport.style.cssText = "position: fixed; inset: 0; visibility: hidden";
  document.documentElement.append(viewport);
  // It works across origins, and reports once each time that it starts.
  const observer = new IntersectionObserver(([{ intersectionRect }]) => {
    observer.disconnect();
    if (intersectionRect.height > 0) setPartInView(intersectionRect);
  });
  for (const action of ["pointerdown", "keydown", "focusin", "click", "dragenter"]) {
    const measure = (/** @type {Event} */ { target }) => {
      // What is already in place must not move from under the pointer.
      const isPlaced = target instanceof Element && target.closest("dialog, .notices, .unsaved");
      if (!isPlaced) observer.observe(viewport);
    };
    addEventListener(action, measure, { capture: true, passive: true });
  }
}

/** @param {DOMRectReadOnly} seen */
function setPartInView({ top, bottom, height }) {
  const missing = Math.max(0, LEAST_HEIGHT - height);
  const { style } = document.documentElement;
  style.setProperty("--above", `${Math.max(0, Math.round(top - missing))}px`);
  style.setProperty("--below", `${Math.max(0, Math.round(innerHeight - bottom - missing))}px`);
}
