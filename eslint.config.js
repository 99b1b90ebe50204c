import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import jest from 'eslint-plugin-jest';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.spec.ts', 'e2e/**'];

/** Imports run one way: each layer may use those before it. Features may not use each other. */
const LAYERS = [
  'kit',
  'browser',
  'platforms',
  'kernel',
  'journal',
  'gate',
  'accounts',
  'connections',
  'feature',
  'app',
  'tooling',
  'testing',
];

function boundaries(...extra) {
  const depConstraints = LAYERS.map((layer, index) => ({
    sourceTag: `layer:${layer}`,
    onlyDependOnLibsWithTags: LAYERS.slice(0, layer === 'testing' ? undefined : index).map(
      (below) => `layer:${below}`,
    ),
    ...(layer === 'kernel' && { allowedExternalImports: ['zod', 'mustache', ...extra] }),
  }));
  return {
    '@nx/enforce-module-boundaries': [
      'error',
      // Specs start the whole server through the testing lib, which makes a cycle that no source is part of.
      { depConstraints, allow: extra, ignoredCircularDependencies: [['*', 'testing']] },
    ],
  };
}

export default defineConfig(
  globalIgnores([
    '**/dist',
    '**/out',
    '**/public',
    '**/.next',
    '**/.wxt',
    '**/next-env.d.ts',
    '**/test-results',
  ]),
  js.configs.recommended,
  { plugins: { '@nx': nx }, rules: { ...boundaries(), eqeqeq: 'error' } },
  {
    files: ['{apps,libs,tools,types}/**/*.{js,ts,tsx}'],
    ignores: TESTS,
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      // The type checker knows the globals.
      'no-undef': 'off',
      // Their makers mark them so that they stand out. One is for sign-in providers on loopback alone, and the other
      // for servers that speak nothing newer.
      '@typescript-eslint/no-deprecated': [
        'error',
        {
          allow: [
            { from: 'package', package: 'openid-client', name: 'allowInsecureRequests' },
            { from: 'package', package: '@modelcontextprotocol/sdk', name: 'SSEClientTransport' },
          ],
        },
      ],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['**/*.tsx', 'apps/dashboard/**/*.ts'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: TESTS,
    extends: [typescript.configs.recommended],
    rules: boundaries('@stagedoor/testing', '@stagedoor/testing/*', '@jest/globals', 'fast-check'),
  },
  { files: ['{apps,libs}/**/*.spec.ts'], extends: [jest.configs['flat/recommended']] },
  // Playwright reads what a fixture needs from its first parameter, which must be a pattern even if that is nothing.
  { files: ['e2e/**'], rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] } },
  { files: ['*.js'], languageOptions: { globals: { process: 'readonly', URL: 'readonly' } } },
);
