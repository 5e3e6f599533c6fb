import { expect, test } from 'vitest';
import { commandsOn } from '../../../test/support/command-bench.ts';
import { ledgerBench } from '../../../test/support/ledger-bench.ts';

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
