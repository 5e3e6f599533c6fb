import { expect, test } from 'vitest';
import { commandsOn } from '../../../test/support/command-bench.ts';
import { ledgerBench } from '../../../test/support/ledger-bench.ts';
import { unitAdded } from '../../domain/work/events.ts';

test('search finds reordered words in every kind of record, finished work included', async () => {
  const { id, data } = commandsOn(await ledgerBench());
  const unit = await id('work', 'add', 'Retry failed uploads');
  await data('work', 'done', unit, '--report', 'Backoff is exponential. The cap is a minute.');
  const mention = await id('work', 'add', 'Tidy up', '--notes', 'Leave the retry of failed uploads alone');
  const decision = await id('decision', 'add', 'Résumés go to S3', '--why', '保存期間が長い');
  const found = async (...words: string[]) => (await data('search', ...words)).items.map((hit: any) => hit.id);

  expect(await found('upload', 'retry failed')).toEqual([unit, mention]);
  expect((await data('search', 'minute cap')).items).toMatchObject([
    { status: 'done', excerpt: 'The cap is a minute.' },
  ]);
  expect([await found('resumes'), await found('期間')]).toEqual([[decision], [decision]]);
  expect(await data('search', 'exponential zebra')).toMatchObject({ matched: 'any', items: [{ id: unit }] });
  expect(await found('retry', '-', 'uploads')).toEqual([unit, mention]);
  expect(await found('retry NOT uploads')).toEqual([unit, mention]);
  for (const query of ['"', '*', 'title:zebra', 'NEAR(x y)', '^zebra', "'); --", '\0', '{body}: zebra'])
    expect(await found(query)).toEqual([]);
});

test('show takes any record or event, with its history', async () => {
  const { data, text, refused } = commandsOn(await ledgerBench());
  const { id } = await data('work', 'add', 'Ship');
  const [report] = (await data('work', 'report', id, 'Halfway')).events;
  await data('undo', report);
  expect(await data('show', id.slice(2, 9))).toEqual(await data('work', 'show', id));
  expect(await data('show', report.slice(0, 10))).toMatchObject({
    id: report,
    undone: true,
    data: { text: 'Halfway' },
  });
  for (const command of [['show'], ['work', 'show']])
    expect(await text(...command, id, '--history')).toMatch(/ada \(agent\) via cli: reported: Halfway \[undone by/);
  expect((await data('show', 'project')).kind).toBe('project');
  expect([await refused('show', 'w-none'), await refused('show', 'e-')]).toEqual(['not-found', 'ambiguous-id']);
});

test('among very many matches an old title still comes first, and paging gives each match once', async () => {
  const bench = await ledgerBench();
  const { id, data } = commandsOn(bench);
  const titled = await id('work', 'add', 'Retry uploads');
  const mention = (n: number) =>
    unitAdded(`w-${n}`, { outcome: `Part ${n}`, notes: 'Uploads may retry', criteria: [] });
  await bench.agent(Array.from({ length: 1100 }, (_, n) => mention(n)));
  const pages = [];
  for (const offset of ['0', '400', '800'])
    pages.push(await data('search', 'uploads retry', '--limit', '400', '--offset', offset));
  const ids = pages.flatMap(({ items }) => items.map((hit: any) => hit.id));
  expect([pages[0].total, ids.length, new Set(ids).size, ids[0]]).toEqual([1101, 1101, 1101, titled]);
  expect((await data('search', 'part 7 zebra')).items[0].id).toBe('w-7');
});
