// The page in WebKitGTK, which has Safari's engine. It needs a display, which scripts/check-sites provides.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkPage } from "./browser-checks.js";
import { startListener } from "./listener.js";
import { startSession } from "./webdriver.js";

// This browser asks where to save, in a window that WebDriver cannot reach. So the file is taken as it leaves the page.
const CATCH_DOWNLOAD = `
  const blobs = new Map();
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const address = createObjectURL(blob);
    blobs.set(address, blob);
    return address;
  };
  window.caught = new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = function () {
      if (!blobs.has(this.href)) return resolve([this.download, this.href]);
      const reader = new FileReader();
      reader.onload = () => resolve([this.download, reader.result]);
      reader.readAsDataURL(blobs.get(this.href));
    };
  });`;

const driver = await startListener("WebKitWebDriver", (port) => [`--port=${port}`]);
const session = await startSession(driver, () => ({}));

checkPage(session, async (button, name) => {
  await session.run(CATCH_DOWNLOAD);
  await session.press(button);
  const [given, dataUrl] = await session.run("return caught");
  assert.equal(given, name);
  const path = join(session.folder, name);
  writeFileSync(path, Buffer.from(dataUrl.split(",")[1], "base64"));
  return path;
});
