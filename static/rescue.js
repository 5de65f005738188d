// Keeps the reader's work outside the WebAssembly, so that it can be offered as a file after a crash.

/** @type {string[]} */
let layers = [];

/** @param {string[]} files Scenario files whose keys, merged in order, are the work. */
export function keepForRescue(files) {
  layers = files;
}

/** @returns {HTMLElement | undefined} A button that downloads the work, if there is any. */
export function rescueButton() {
  if (layers.length === 0) return undefined;
  const button = document.createElement("button");
  button.textContent = "Save your work as a file";
  button.onclick = () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([JSON.stringify(merged())], { type: "application/octet-stream" }));
    link.download = "flip-point-rescued.json";
    link.click();
  };
  return button;
}

/** A layer with another world has `null` for the keys that it does not use, so none is left over. */
function merged() {
  return Object.assign({}, ...layers.map((text) => JSON.parse(text)));
}
