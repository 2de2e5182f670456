import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target", ".venv", "**/dist", "*/generated"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] },
  },
  // Tests run in Node, and hold functions that run in the page.
  { files: ["browser-tests/**", "conformance/**", "js/{benchmarks,build,test}/**", "playground/{*.js,test/**}", "*.js"], languageOptions: { globals: globals.node } },
];
