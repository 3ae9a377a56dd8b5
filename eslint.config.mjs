import js from "@eslint/js";
import compat from "eslint-plugin-compat";

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  // TypeScript already checks that every name is defined.
  { languageOptions: { ecmaVersion: 2019 }, rules: { "no-undef": "off" } },
];
