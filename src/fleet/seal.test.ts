import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchDir } from '../../test/support/scratch.ts';
import { loadKey } from '../host/keys.ts';
import { createSeal } from './seal.ts';

const NO_POINT = Buffer.alloc(32, 0xff).toString('base64url');

test('a letter opens only for its readers, its use and its project', async () => {
  const [writer, first, second, other] = [1, 2, 3, 4].map((n) => loadKey(join(scratchDir(), `${n}.pem`)));
  const value = { text: 'half a pair: \ud83d' };
  const sealed = await createSeal(writer, 'p-1').close('job-1 ask', value, [first.id, NO_POINT, second.id]);
  for (const reader of [first, second])
    expect(await createSeal(reader, 'p-1').open('job-1 ask', sealed)).toEqual({ from: writer.id, value });
  expect([
    await createSeal(other, 'p-1').open('job-1 ask', sealed),
    await createSeal(first, 'p-1').open('job-2 ask', sealed),
    await createSeal(first, 'p-2').open('job-1 ask', sealed),
    await createSeal(first, 'p-1').open('job-1 ask', sealed.slice(0, -20)),
  ]).toEqual(Array(4).fill(undefined));
});
