import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeHistory } from '../bench/history.ts';
import { formatLine, seal } from '../src/ledger/line.ts';
import { scratchProject } from './support/muster.ts';

test('in a ledger large enough to be checked on several threads, no bad hash or signature gets by', async () => {
  const { root, home, json } = await scratchProject();
  await writeHistory(join(root, '.git/muster'), { HOME: home }, 400);
  const file = join(root, '.git/muster/log/s-history.jsonl');
  const lines = readFileSync(file, 'utf8').split(/(?<=\n)/);
  // Nothing rests on what was spent, so each fault shows alone.
  let size = 0;
  const spent = lines.flatMap((line, index) => {
    size += Buffer.byteLength(line);
    return line.includes('"work.spent"') ? { index, size } : [];
  });
  const [forged, edited] = [3, 5].map((block) => spent.findLast(({ size }) => size < block * 512 * 1024)?.index ?? 0);
  const { hash: _, ...event } = JSON.parse(lines[forged]);
  lines[forged] = formatLine(seal({ ...event, data: { ...event.data, role: 'forged' } }));
  lines[edited] = lines[edited].replace('"default"', '"changed"');
  writeFileSync(file, lines.join(''));

  const { data } = await json('doctor');
  expect(data.refused.items.map(({ line }: any) => line)).toEqual([forged + 1]);
  expect(data.damage.items.map(({ line, code }: any) => [line - 1, code])).toEqual([
    [forged + 1, 'broken-chain'],
    [edited, 'wrong-hash'],
    [edited + 1, 'broken-chain'],
  ]);
});
