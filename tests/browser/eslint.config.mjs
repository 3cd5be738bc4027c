// Paths are from the repository's root, where `npm run lint` starts ESLint.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // Tests run in Node, and hand some of their functions to the page.
  { files: ["tests/browser/**"], languageOptions: { globals: globals.node } },
];
