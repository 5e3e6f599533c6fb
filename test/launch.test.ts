import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchProject } from './support/muster.ts';

test('bytecode is kept for the next call, and nothing depends on it', async () => {
  const { data, home } = await scratchProject();
  const { id } = await data('work', 'add', 'Slugs drop “curly” quotes');
  const listed = async () => (await data('work', 'list')).items.map((unit: any) => unit.id);
  const folder = join(home, '.cache/muster/bytecode');
  // The other tests share theirs.
  rmSync(folder);
  const file = join(folder, 'work-list');

  expect(await listed()).toEqual([id]);
  const [whole, { ino }] = [readFileSync(file), statSync(file)];
  expect([await listed(), statSync(file).ino]).toEqual([[id], ino]);

  const ofAnotherBuild = Buffer.concat([Buffer.from('0'), whole.subarray(1)]);
  for (const unusable of [ofAnotherBuild, whole.subarray(0, 5000), Buffer.alloc(0)]) {
    writeFileSync(file, unusable);
    expect(await listed()).toEqual([id]);
    expect(readFileSync(file).subarray(0, 64)).toEqual(whole.subarray(0, 64));
    expect(statSync(file).size).toBeGreaterThan(5000);
  }

  rmSync(folder, { recursive: true });
  writeFileSync(folder, 'Not a folder.');
  expect(await listed()).toEqual([id]);
});
