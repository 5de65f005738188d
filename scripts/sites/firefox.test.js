// The page in Firefox, through geckodriver.

import { statSync } from "node:fs";
import { join } from "node:path";
import { checkPage } from "./browser-checks.js";
import { startListener } from "./listener.js";
import { startSession, until } from "./webdriver.js";

const driver = await startListener("geckodriver", (port) => ["--port", port, "--websocket-port", "0"]);
const session = await startSession(driver, (folder) => ({
  "moz:firefoxOptions": {
    binary: process.env.FIREFOX,
    args: ["-headless"],
    prefs: { "browser.download.folderList": 2, "browser.download.dir": folder },
  },
}));

checkPage(session, async (button, name) => {
  const path = join(session.folder, name);
  await session.press(button);
  await until(() => statSync(path, { throwIfNoEntry: false })?.size);
  return path;
});
