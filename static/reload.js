// If the address changes just as a reload begins, Chromium loads the earlier one, without the ticket that leads to the
// reader's work. So the page notes its entry of the history as it closes, and a reload goes back to that.

const KEY = "flip-point-entry";

/** Call it before the app reads its address. */
export function keepEntryThroughReload() {
  // The frames of a tab share one note, and a change is announced to their host anyway.
  if (window.parent !== window) return;
  try {
    const noted = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (noted && navigation?.type === "reload") {
      const { state, url } = JSON.parse(noted);
      history.replaceState(state, "", url);
    }
    addEventListener("pagehide", noteEntry);
  } catch {
    // Where storage is refused, the address is all that there is.
  }
}

function noteEntry() {
  sessionStorage.setItem(KEY, JSON.stringify({ state: history.state, url: location.href }));
}
