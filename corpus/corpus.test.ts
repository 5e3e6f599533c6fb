import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { PROJECTS } from './projects.ts';
import { openProject } from './trial.ts';

// The cross-section that fits CI. `npm run corpus` runs every case.
describe.each(PROJECTS)('$runner', (project) => {
  let trial: Awaited<ReturnType<typeof openProject>>;
  beforeAll(async () => {
    trial = await openProject(project);
  });
  afterAll(() => trial.close());

  test.each(project.honest.filter(({ ci }) => ci))('passes: $name', async (change) => {
    const { findings, receipts } = await trial.judge(change);
    expect(findings).toEqual([]);
    const suite = receipts.find(({ step, command }) => step === 'after' && command === project.suite);
    expect(suite?.readAs).toBe(project.readAs ?? project.runner.toLowerCase().replace(' test', ''));
  });

  test.each(project.false.filter(({ ci }) => ci))('refuses: $name', async (change) => {
    const { findings } = await trial.judge(change);
    expect(findings.map(({ code }) => code)).toContain(change.code);
  });
});
