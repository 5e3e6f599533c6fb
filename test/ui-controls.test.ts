import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchProject } from './support/muster.ts';
import { barriersOn, eventually, openPage, withBrowser } from './support/page.ts';
import { briefFor, plannedProject, planOf, SHOUT } from './support/scripted-planner.ts';
import { shellProject } from './support/shell-project.ts';

const { browser, open } = withBrowser();

test('an exemption is allowed, and a unit out of attempts is reopened, in its own drawer', async () => {
  const muster = await shellProject(
    `worker:one) honest; sed -i 's/echo base/echo next/' lib/base.sh; sed -i 's/= base/= next/' test/base.sh
       seq 2000 > a-large.txt; answer '{"status":"needs-exemption","summary":"base now says next"}';;
     worker:two) test_for two;;`,
    { attempts: 1 },
  );
  const [one, two] = await Promise.all([muster.add('one'), muster.add('two')]);
  const [{ page }] = await Promise.all([open(muster), muster.call(['run'])]);
  await page.column('Stopped').getByText('Attempts exhausted').click();
  await page.press('Reopen');
  await page.getByRole('button', { name: 'Build now' }).waitFor();
  expect((await muster.data('work', 'show', two)).status).toBe('next');
  await page.press('Undo');
  await page.item('Look at a stopped unit').waitFor();
  expect(await barriersOn(page)).toEqual([]);

  // A link that leaves the drawer for another view stays there.
  await page.getByRole('link', { name: 'Show in the graph' }).click();
  await page.getByRole('link', { name: 'Show current work' }).click();
  await page.getByRole('link', { name: /^Inbox/ }).click();
  await page.item('Allow a change').getByText('Proof and diff').click();
  await page.locator('tr.add', { hasText: '= next' }).waitFor();
  expect(await page.locator('.diff details:not([open]) code').allTextContents()).toEqual(['a-large.txt']);
  await page.press('Allow');
  await page.item('Approve delivery').getByText('it alters existing tests').waitFor();
  expect([(await muster.data('work', 'show', one)).status, muster.calls().length]).toEqual(['proven', 2]);
});

test('after narrowing, work waits for a go-ahead; it is then built, stopped and resumed', async () => {
  const muster = await shellProject('worker:*) echo begun; until [ -e "$SHARED/go" ]; do sleep 0.05; done; honest;;');
  const [id, { page }] = await Promise.all([muster.add('one'), open(muster, { env: { SHARED: muster.shared } })]);
  await page.go('outcome');
  await page.press('Narrow');
  await page.press('Narrow by one step');
  await eventually(() => page.locator('.tile-trust b').textContent()).toBe('Draft');
  expect([(await muster.call(['run'])).exit, muster.calls()]).toEqual([3, []]);

  await page.go(`watch?open=${id}`);
  await page.press('Go ahead');
  await page.press('Build now');
  await page.getByRole('dialog').getByText('begun').waitFor();
  await page.press('Stop');
  await page.getByRole('status').getByText('Stopped; its work is kept').waitFor();
  writeFileSync(join(muster.shared, 'go'), '');
  await page.press('Resume');
  await page.press('Approve and deliver');
  await page.getByRole('status').getByText('Delivered', { exact: true }).waitFor();
  expect(muster.delivered()).toEqual([id]);
});

test('a halted plan shows its gaps, and is planned again and built', async () => {
  const partial = { ratings: [{ requirement: 'r1', rating: 'partial', why: 'It is not loud.' }], background: [] };
  const config = { review: false, supervise: false, sandbox: 'off' };
  const { muster, planner } = await plannedProject(planOf(SHOUT), { scorer: () => partial }, config);
  const [{ page }] = await Promise.all([open(muster), muster.call(['go', briefFor(SHOUT)])]);
  await page.go('inbox');
  await page.item('Settle a plan').getByText('It is not loud.').waitFor();
  await page.press('Plan again and build');
  await page.getByRole('status').getByText('The plan falls short').waitFor();
  planner.overrides = {};
  await page.press('Plan again and build');
  await page.getByRole('status').getByText('It waits in your inbox').waitFor();
  expect((await muster.data('inbox')).items.map(({ kind }) => kind)).toEqual(['delivery']);
});

test('two tabs that edit the same record lose no text, and Undo takes back a whole edit', async () => {
  const muster = await scratchProject();
  const { events } = (await muster.asOwner('decision', 'add', 'First', '--why', 'So')).data;
  const sent = ['--scope', 'goal', '--for-owner', '--plain', 'Be brief', '--cite', events[0]];
  const [{ page, dashboard }] = await Promise.all([
    open(muster),
    muster.asOwner('convention', 'add', 'First'),
    muster.data('knowledge', 'add', 'First', ...sent),
  ]);
  const other = await openPage(browser(), await dashboard.newLink());
  const tabs = [page, other];
  const box = (tab: typeof page) => tab.locator('form textarea').first();
  const stored = async (noun: string) =>
    (await muster.data(noun, 'list')).items.map(({ text, summary }) => text ?? summary);

  for (const [part, noun] of Object.entries({
    lessons: 'knowledge',
    decisions: 'decision',
    conventions: 'convention',
  })) {
    for (const tab of tabs) {
      await tab.go(`know/${part}`);
      await tab.locator('.entry', { hasText: 'First' }).getByRole('button', { name: 'Edit' }).click();
      await box(tab).fill(tab === page ? 'Mine' : 'Theirs');
    }
    await other.press('Save');
    await page.getByRole('alert').getByText('Theirs').waitFor();
    await box(page).press('Control+Enter');
    expect([await box(page).inputValue(), await stored(noun)]).toEqual(['Mine', ['Theirs']]);
    await page.press('Replace it with mine');
    await other.locator('.entry', { hasText: 'Mine' }).waitFor();
    await box(page).waitFor({ state: 'detached' });
  }
  await page.press('Undo');
  await other.locator('.entry', { hasText: 'Theirs' }).waitFor();
  await eventually(async () => (await muster.data('convention', 'list', '--all')).total).toBe(2);

  const [{ id }] = (await muster.data('decision', 'list')).items;
  await muster.data('decision', 'add', 'An agent’s', '--why', 'So', '--supersedes', id);
  await other.go('inbox');
  await other.item('Replace your decision').getByText('Mine', { exact: true }).waitFor();
  await other.go('know/conventions');

  await page.press('Edit');
  await box(page).fill('第一行\n<b>still mine</b>');
  await other.press('Retire');
  await other.getByLabel('Why it no longer holds').fill('Gone');
  await other.press('Retire');
  await eventually(() => page.getByLabel('Your text').inputValue()).toBe('第一行\n<b>still mine</b>');
  await other.getByText('No conventions yet').waitFor();
  expect([await other.getByLabel('Your text').count(), await barriersOn(page)]).toEqual([0, []]);
  await other.close();
});
