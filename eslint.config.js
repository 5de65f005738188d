import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".tools", "dist", "target", "test-results"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 400],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["static/**"], languageOptions: { globals: globals.browser } },
  { files: ["scripts/**"], languageOptions: { globals: globals.node } },
  // These run in Node and pass functions to the browser.
  { files: ["e2e/**", "bench/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
