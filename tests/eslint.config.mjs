import js from '@eslint/js';
import globals from 'globals';

// A check has functions that run in the browser beside those that run in Node.
export default [js.configs.recommended, { languageOptions: { globals: { ...globals.node, ...globals.browser } } }];
