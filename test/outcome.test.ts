import { expect, test } from 'vitest';
import { scratchProject } from './support/muster.ts';
import { writeFiles } from './support/scratch.ts';

const MEASURE = ['--measure', 'sh measure.sh', '--target', '0', '--direction', 'down'];

test('a measure that gives no finite number is unavailable with its reason, never 0%', async () => {
  const muster = await scratchProject({ 'measure.sh': 'echo counting; echo 8; echo done >&2' }, { sandbox: 'off' });
  expect((await muster.asOwner('outcome', 'set', 'None left', ...MEASURE)).data.progress).toMatchObject({ value: 8 });
  async function measuredWith(script: string) {
    writeFiles(muster.root, { 'measure.sh': script });
    muster.git('commit', '-qam', 'Change the measure');
    return (await muster.data('outcome', 'measure')).progress;
  }

  for (const [script, reason, why] of [
    ['echo NaN', 'not-a-number', '"NaN"'],
    ['echo Infinity', 'not-a-number', '"Infinity"'],
    ['echo 1e999', 'not-a-number', '"1e999"'],
    ['true', 'not-a-number', 'printed nothing'],
    ['echo 0; exit 4', 'failed', 'exited with 4'],
  ])
    expect(await measuredWith(script)).toEqual({
      ...{ state: 'unavailable', reason, message: expect.stringContaining(why) },
      text: expect.not.stringContaining('%'),
    });
  expect((await muster.call(['status'])).stdout).toContain('unavailable (failed)');
  expect(await muster.json('drive')).toMatchObject({ exit: 1, data: { stop: 'unavailable', spend: { calls: 0 } } });

  expect(await measuredWith('echo 2')).toMatchObject({ state: 'measured', value: 2, start: 8, percent: 75 });
  muster.git('switch', '-qc', 'elsewhere');
  expect(await measuredWith('echo 0')).toMatchObject({ value: 2, commit: muster.git('rev-parse', 'main') });
});
