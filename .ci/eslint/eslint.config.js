import { readFileSync } from 'node:fs';
import js from '@eslint/js';
import globals from 'globals';

// The files that are older than this check. The list only shrinks.
const unlinted = readFileSync(new URL('unlinted.txt', import.meta.url), 'utf8').split(/\r?\n/).filter(Boolean);

export default [
  { ignores: ['**/target/', ...unlinted] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-unused-vars': ['error', { ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['**/src/main/resources/**'], languageOptions: { globals: globals.browser } },
  { ignores: ['**/src/main/resources/**'], languageOptions: { globals: globals.nodeBuiltin } },
];
