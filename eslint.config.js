import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target", ".venv", "dist"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] },
  },
  // Tests run in Node, and hold functions that run in the page.
  { files: ["browser-tests/**", "*.js"], languageOptions: { globals: globals.node } },
];
