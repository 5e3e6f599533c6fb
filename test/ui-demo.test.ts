import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { musterPlaces } from '../src/host/workspace/places.ts';
import { launchChromium, startDashboard } from './support/dashboard.ts';
import { cleanEnvironment, type Muster, musterIn } from './support/muster.ts';
import { barriersOn, eventually, openPage } from './support/page.ts';

// One demo is played, and the tests take up its inbox in order, as its owner would.
const home = mkdtempSync(join(tmpdir(), 'muster-test-'));
let browser: Browser;
let demo: Awaited<ReturnType<typeof startDashboard>>;
let page: Awaited<ReturnType<typeof openPage>>;
let muster: Muster;

beforeAll(async () => {
  const env = { ...cleanEnvironment(home), DEMO_PACE_MS: '0' };
  [browser, demo] = await Promise.all([
    launchChromium(),
    startDashboard(['demo', '--ui', '--port', '0'], { cwd: home, env }),
  ]);
  expect(await demo.said(/The scripted run (has ended|failed.*)/)).toContain('has ended');
  page = await openPage(browser, demo.link);
  const root = await page.locator('#projects small').textContent();
  muster = musterIn(root, dirname(root));
}, 300_000);

afterEach(() => expect(page.faults).toEqual([]));

afterAll(async () => {
  await Promise.all([browser?.close(), demo?.stop()]);
  rmSync(home, { recursive: true });
});

/** Each view, with something that it shows only once its data has come. */
const VIEWS = {
  inbox: 'text=Holds up 3 units',
  'watch/board': '.status-done',
  'watch/live': 'text=While a run lasts',
  'watch/graph': '.node',
  'watch/timeline': 'rect.paint-refused',
  'watch/spend': '.valued rect.paint-worker',
  'watch/briefs': 'text=3 of 3 units done',
  'watch/log': 'text=proved it on the merged tree',
  talk: 'text=Talk to your project',
  'know/documents': 'text=What not to touch',
  'know/decisions': 'text=no server to keep alive',
  'know/lessons': 'text=Sent to you',
  'know/context': 'text=Waiting on you',
  outcome: '.ladder',
};

async function visit(view: keyof typeof VIEWS) {
  await page.go(view);
  await page.locator(VIEWS[view]).first().waitFor();
}

async function expectUsable(what: string) {
  expect(await barriersOn(page), what).toEqual([]);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 375, height: 700 });
  expect(await barriersOn(page, ['color-contrast', 'scrollable-region-focusable', 'button-name']), what).toEqual([]);
  const spills = (parts: Element[]) => parts.filter((part) => part.scrollWidth > part.clientWidth).length;
  expect(await page.locator('html, .view-body, dialog').evaluateAll(spills), what).toBe(0);
  await page.emulateMedia({ colorScheme: 'light' });
  await page.setViewportSize({ width: 1360, height: 820 });
}

test('every view is free of serious barriers, in light on a desk and in dark on a phone', async () => {
  for (const view of Object.keys(VIEWS) as (keyof typeof VIEWS)[]) {
    await visit(view);
    await expectUsable(view);
  }
});

test('the outcome, the dependencies and the spend are drawn from the ledger', async () => {
  await visit('outcome');
  const dots = page.locator('.view-body .dot title');
  await eventually(async () => (await dots.allTextContents()).map((text) => parseInt(text, 10))).toEqual([20, 50, 60]);
  await visit('watch/graph');
  expect(await page.locator('.edge').count()).toBe(4);
  await visit('watch/spend');
  const { spend } = await muster.data('watch', 'spend');
  expect(await page.locator('.figures dd').first().textContent()).toBe(`$${spend.usd.toFixed(2)}`);
  expect(await page.locator('.valued rect').count()).toBe(spend.calls);
});

test('a unit is found by keyboard, shows red then green and its diff, and has a link that outlasts a reload', async () => {
  await page.keyboard.type('gi');
  await page.getByRole('heading', { name: 'Inbox' }).waitFor();
  await page.keyboard.press('/');
  await page.getByRole('textbox', { name: 'Search' }).pressSequentially('450');
  await page.locator('.chosen', { hasText: 'Posts tell their reading time' }).waitFor();
  await page.keyboard.press('Enter');
  await eventually(() => page.locator('.red-green .badge').allTextContents()).toEqual([
    'failed before',
    'passed after',
  ]);
  expect(await page.locator('.finding').textContent()).toContain('passes without the change');
  await expectUsable('a unit');

  await page.getByRole('link', { name: 'Diff' }).press('Enter');
  await page.reload();
  await page.locator('tr.add', { hasText: 'export const minutes' }).waitFor();
  await expectUsable('a diff');
  await page.keyboard.press('Escape');
  await eventually(() => new URL(page.url()).hash).toBe('#/inbox');
});

test('a delivery shows its proof and diff, and a yes lands it', async () => {
  const delivery = page.item('Approve delivery');
  await delivery.getByText('Readers can follow a feed').click();
  await delivery.locator('tr.add', { hasText: 'export const feed' }).waitFor();
  await delivery.getByText('failed before').waitFor();
  expect(existsSync(join(muster.root, 'src/feed.js'))).toBe(false);
  await page.press('Approve and deliver');
  await page.getByRole('status').getByText('Delivered', { exact: true }).waitFor();
  expect(muster.git('log', '-3', '--format=%s')).toContain('Readers can follow a feed');
});

test('a question is answered, a sent lesson kept, and a lesson of the agents retired', async () => {
  await page.press('Summaries');
  await page.item('Should the feed').waitFor({ state: 'detached' });
  const again = await muster.data('ask', 'Should the feed carry whole posts, or only their summaries?');
  expect(again.answer).toBe('Summaries');

  await page.press('Keep');
  await page.item('Keep a lesson').waitFor({ state: 'detached' });
  await page.go('watch/lessons');
  await page.getByText('The agents’ own').click();
  const theirs = page.getByRole('listitem').filter({ hasText: 'Write an assertion' });
  await eventually(() => theirs.getByRole('button').allTextContents()).toEqual(['Retire']);
  await page.press('Retire', theirs);
  await theirs.waitFor({ state: 'detached' });
  const { items } = await muster.data('knowledge', 'list', '--all');
  expect(items.map(({ status }) => status)).toEqual(['kept', 'retired']);
});

test('an edit of a document reaches agents, and one that comes too late keeps its text', async () => {
  await visit('know/documents');
  await page.press('Edit');
  await page.getByLabel('Text, in Markdown').fill('Every page works without scripts.');
  await page.press('Save');
  await page.locator('.prose', { hasText: 'without scripts' }).waitFor();
  expect((await muster.call(['context'])).stdout).toContain('Every page works without scripts.');

  await page.press('Edit');
  await page.getByLabel('Text, in Markdown').fill('Mine.');
  expect((await muster.asOwner('doc', 'set', 'architecture', 'From elsewhere.')).ok).toBe(true);
  await eventually(() => page.getByLabel('Version').inputValue()).toBe('3');
  await page.getByRole('alert').getByText('From elsewhere.').waitFor();
  expect(await page.getByLabel('Text, in Markdown').inputValue()).toBe('Mine.');
  expect((await muster.data('doc', 'show', 'architecture')).text).toBe('From elsewhere.');
  await page.press('Replace it with mine');
  await page.locator('.prose', { hasText: 'Mine.' }).waitFor();
});

test('work asked for in Talk comes onto the board, and is built as far as the gate and no further', async () => {
  await page.go('talk');
  await page.getByLabel('Message').fill('Could readers browse by tag?');
  await page.keyboard.press('Enter');
  await page.getByRole('log').getByText('just now').waitFor();
  await page.reload();
  await page.getByRole('log').getByText('It is on the board now').waitFor();

  const head = muster.git('rev-parse', 'main');
  await page.go('watch');
  await page.column('Asked for').getByText('browse posts by tag').click();
  await page.press('Plan and build');
  await page.getByText('It waits in your inbox').waitFor();
  await page.keyboard.press('Escape');
  await page.column('Proven').getByText('Posts can be browsed by tag').waitFor();
  expect(muster.git('rev-parse', 'main')).toBe(head);
});

test('trust is widened on its wins', async () => {
  await page.go('inbox');
  await page.press('Widen');
  await eventually(() => page.locator('.tile-trust b').textContent()).toBe('Execute');
  const { level, changes } = await muster.data('trust');
  expect([level, changes[0].wins.length]).toEqual(['execute', 3]);
});

test('Ctrl-C ends the demo, which leaves no repository or key behind', async () => {
  expect(await demo.stop()).toBe(0);
  expect([existsSync(muster.root), existsSync(musterPlaces({ HOME: home }).keys)]).toEqual([false, false]);
});
