// Rebuilds the page's HTML from its own elements, because neither file:// nor the security policy lets it fetch itself.

/** @returns {string} The address that this copy of the page was saved with, or "". */
export function savedAddress() {
  return JSON.parse(document.getElementById("page-address")?.textContent ?? '""');
}

/**
 * Records the page as it was served. Call it before the app changes anything.
 * @returns {(address: string) => string} Gives the HTML of a copy that opens at `address`.
 */
export function recordPage() {
  const head = markedParts(document.head);
  const body = markedParts(document.body);
  return (address) => {
    // Without a "<", no text can end the element that holds it.
    const json = JSON.stringify(address).replace(/</g, "\\u003c");
    const saved = `<script id="page-address" type="application/json">${json}</script>`;
    return `<!doctype html><html lang="en"><head>${head}${saved}</head><body>${body}</body></html>`;
  };
}

/**
 * Leaves out whatever a host or a browser extension has added.
 * @param {HTMLElement} parent
 */
function markedParts(parent) {
  return Array.from(parent.querySelectorAll(":scope > [data-part]"), (part) => part.outerHTML).join("");
}
