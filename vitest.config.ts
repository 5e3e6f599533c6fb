import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,test,corpus}/**/*.test.ts'],
    exclude: ['**/node_modules/**', '**/fixtures/**'],
    globalSetup: 'test/support/build.ts',
    env: { PATH: `${process.env.PATH}:${import.meta.dirname}/test/programs/tools/bin` },
    // Most tests start real programs and wait for them, so even two cores have room for more than one file.
    maxWorkers: 3,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
