// Says in words why the page cannot go on.

import { rescueButton } from "./rescue.js";

/** @typedef {{ heading: string, advice: string }} Explanation */

/** @type {Explanation} */
export const BLOCKED = {
  heading: "Flip Point needs WebAssembly",
  advice:
    "WebAssembly is turned off or blocked here, by a browser setting or by the site that holds this page. " +
    "Allow it and reload, or open the page in another browser.",
};

/** @type {Explanation} */
export const TOO_OLD = {
  heading: "This browser is too old for Flip Point",
  advice: "The page needs WebAssembly with SIMD. Update the browser, or use another.",
};

/** @type {Explanation} */
export const DAMAGED = {
  heading: "This copy of Flip Point is damaged",
  advice: "Part of the file is missing or was changed. Download or upload it again.",
};

/** @type {Explanation} */
export const CRASHED = {
  heading: "Flip Point has stopped",
  advice:
    "Something went wrong inside the page. Your scenario is still in the address or in this browser’s storage, " +
    "unless it was marked “not saved”, so it is safe to reload.",
};

/**
 * Replaces the page with an explanation. The first one stays, since later failures follow from it.
 * @param {Explanation} explanation
 * @param {unknown} cause
 */
export function showFailure({ heading, advice }, cause) {
  if (document.getElementById("boot-failure")) return;
  const alert = document.createElement("div");
  alert.id = "boot-failure";
  alert.className = "boot-message";
  alert.setAttribute("role", "alert");
  alert.append(textElement("h1", heading), textElement("p", advice), textElement("p", `Details: ${cause}`));
  alert.append(rescueButton() ?? "");
  // An overlay would be under any open dialog.
  document.body.replaceChildren(alert);
}

/**
 * @param {string} tag
 * @param {string} text
 */
function textElement(tag, text) {
  const element = document.createElement(tag);
  element.textContent = text;
  return element;
}
