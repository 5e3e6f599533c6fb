import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const SLOWEST = /\/(corpus|fleet|conformance|install|run|recovery|go|real-agents|ui-demo)\.test\.ts$/;

/** Left to the end, a long file would run alone while the other cores stand idle. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (SLOWEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    include: ['{src,test,corpus}/**/*.test.ts'],
    exclude: ['**/node_modules/**', '**/fixtures/**'],
    globalSetup: 'test/support/build.ts',
    env: { PATH: `${process.env.PATH}:${import.meta.dirname}/test/programs/tools/bin` },
    // Most tests start real programs and wait for them, so even two cores have room for more than one file.
    maxWorkers: 3,
    sequence: { sequencer: SlowestFirst },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
