import js from '@eslint/js';

export default [
  js.configs.recommended,
  {
    files: ['grammar.js'],
    rules: {
      // tsc checks the names, against the declarations of Tree-sitter's DSL.
      'no-undef': 'off',
      'no-unused-vars': ['error', {argsIgnorePattern: '^_$'}],
    },
  },
];
