// Prints the licence notices for the Python package.

import { wheelNotices } from "./notices.js";

console.log(wheelNotices());
