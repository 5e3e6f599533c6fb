import { expect, test } from 'vitest';
import { commandsOn } from '../../../../test/support/command-bench.ts';
import { ledgerBench } from '../../../../test/support/ledger-bench.ts';
import { scratchRepository } from '../../../../test/support/scratch.ts';

test('a milestone is reached when its criteria are covered and its work is closed, and new work reopens it', async () => {
  const { id, data, text, refused } = commandsOn(await ledgerBench(scratchRepository().root));
  const objective = await id('objective', 'add', 'Sell abroad');
  const milestone = await id('milestone', 'add', 'Euro prices', '--criteria', 'Finance agrees', '--for', objective);
  const unit = await id('work', 'add', 'Pick a rate source', '--criteria', 'a', '--criteria', 'b', '--for', milestone);
  await data('work', 'retire', await id('work', 'add', 'Dropped', '--for', milestone), '--why', 'No need');
  await data('work', 'start', unit);
  await data('work', 'cover', unit, '--criterion', 'c1', '--why', 'Read it');
  await data('work', 'report', unit, 'The bank has a feed');

  const page = await text('milestone', 'show', milestone);
  expect(page).toContain('open; 0 of 1 units done; 0 of 1 exit criteria covered');
  expect(page).toMatch(
    /active +Pick a rate source \(1 of 2 criteria covered; with ada \(agent\)\)\n.*The bank has a feed/,
  );
  for (const command of [['work', 'show', unit], ['work', 'list'], ['context'], ['status']])
    expect(await text(...command)).toContain('1 of 2 criteria covered');

  expect(await refused('milestone', 'cover', milestone, '--criterion', 'c2', '--why', 'x')).toBe('no-criterion');
  expect((await data('milestone', 'cover', milestone, '--criterion', 'c1', '--why', 'By mail')).status).toBe('open');
  await data('work', 'cover', unit, '--criterion', 'c2', '--why', 'Read it');
  await data('work', 'done', unit, '--report', 'Use the feed');
  expect(await data('objective', 'show', objective)).toMatchObject({
    status: 'reached',
    progress: '1 of 1 milestones reached',
  });
  await data('work', 'add', 'One more', '--for', milestone);
  expect((await data('milestone', 'list')).items).toMatchObject([{ status: 'open' }]);
});

test('an empty milestone is not reached, and a large one is paged', async () => {
  const { id, data, refused } = commandsOn(await ledgerBench());
  const { id: milestone, status } = await data('milestone', 'add', 'Later');
  expect(status).toBe('open');
  for (const n of [1, 2, 3]) await id('work', 'add', `Unit ${n}`, '--for', milestone);
  const { units } = await data('milestone', 'show', milestone, '--limit', '2');
  expect(units).toMatchObject({ total: 3, more: `muster milestone show ${milestone} --limit 2 --offset 2` });
  expect((await data(...units.more.split(' ').slice(1))).units.items).toMatchObject([{ outcome: 'Unit 3' }]);

  await data('milestone', 'retire', milestone, '--why', 'Never');
  expect([(await data('milestone', 'list')).total, (await data('milestone', 'list', '--all')).total]).toEqual([0, 1]);
  expect(await refused('milestone', 'criteria', 'add', milestone, 'More')).toBe('closed');
  expect(await refused('milestone', 'add', 'Lost', '--for', 'o-none')).toBe('not-found');
});
