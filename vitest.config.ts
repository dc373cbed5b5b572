import { defineConfig } from 'vitest/config';

const slow = { testTimeout: 60_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.{ts,tsx}'], exclude: ['**/*.{chain,full}.test.*'] } },
      // These start anvil.
      { test: { name: 'chain', include: ['src/**/*.chain.test.{ts,tsx}'], ...slow } },
      // These read the data in ../shared.
      { test: { name: 'full', include: ['src/**/*.full.test.{ts,tsx}'], ...slow } },
    ],
  },
});
