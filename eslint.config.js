import js from '@eslint/js'
import prettier from 'eslint-config-prettier'
import vue from 'eslint-plugin-vue'
import globals from 'globals'
import typescript from 'typescript-eslint'

/** The folder decides what a file may import. */
const boundary = (files, group, message) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] }
})
const outerRooms = ['shell', 'host', 'cli', 'project', 'report', 'disk', 'wizard'].map((room) => `@main/${room}/*`)

export default typescript.config(
  { ignores: ['out', 'dist', 'test-results'] },
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/recommended'],
  prettier,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      'no-eval': 'error',
      'no-new-func': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }]
    }
  },
  { files: ['**/*.vue'], languageOptions: { parserOptions: { parser: typescript.parser } } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['src-*/**/*.{ts,vue}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] }
  },
  boundary(['src-shared/**'], ['node:*', '/electron', '@main/*', '@renderer/*'], 'Shared code is pure.'),
  boundary(['src-renderer/**'], ['node:*', '/electron', '@main/*'], 'The window reaches the rest over IPC.'),
  boundary(['src-main/**'], ['/electron', '@renderer/*'], 'Only the shell knows Electron.'),
  boundary(['src-main/shell/**'], ['@renderer/*', '@main/engine/*'], 'The shell neither draws nor computes.'),
  boundary(
    ['src-main/engine/**'],
    ['node:*', '/electron', '@renderer/*', '@main/data/*', '@main/present/*', ...outerRooms],
    'The engine knows no files, processes or presentation.'
  ),
  {
    files: ['src-main/engine/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Draw from a seeded stream.' },
        { object: 'Date', property: 'now', message: 'A result must not depend on the clock.' }
      ]
    }
  }
)
