// The page's one script. Workers run the same text, so the WebAssembly bindings ship once.

import { boot } from "./boot.js";
import { answerRequests } from "./worker.js";

if (typeof document === "undefined") answerRequests();
else document.addEventListener("DOMContentLoaded", boot, { once: true });
