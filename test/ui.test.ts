import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { musterIn, scratchProject } from './support/muster.ts';
import { barriersOn, dashboardOf, eventually, openPage, withBrowser } from './support/page.ts';
import { scratchRepository } from './support/scratch.ts';
import { shellProject } from './support/shell-project.ts';

const { browser, open } = withBrowser();

const HTML = '<img src=/planted onerror=alert(1)><script>alert(2)</script>';
const PLANTED = 'img[src*=planted], body script, a[href^=javascript]';

test('a run is watched live, and work that is sent back takes the reason to its next worker', async () => {
  const waits = 'until [ -e "$SHARED/go" ]; do sleep 0.05; done';
  const muster = await shellProject(
    `worker:*) echo '${HTML}'; ${waits}; honest; sent_back && echo '# again' >> lib/one.sh; true;;`,
  );
  const id = await muster.add('one');
  const { page } = await open(muster, { env: { SHARED: muster.shared } });
  await page.column('Next').getByText('Add one').waitFor();

  const run = muster.start(['run']);
  onTestFinished(() => void run.child.kill());
  await page.column('Active').getByText(HTML).waitFor();
  await page.getByRole('link', { name: '1 running' }).click();
  await page
    .getByRole('region', { name: `Output of ${id}` })
    .getByText(HTML)
    .waitFor();
  expect([await page.locator(PLANTED).count(), await barriersOn(page)]).toEqual([0, []]);
  writeFileSync(join(muster.shared, 'go'), '');
  expect((await run.ended).exit).toBe(3);

  await page.go('inbox');
  await page.press('Send back');
  await page.getByLabel('What is wrong?').fill('Say it twice, "$(loudly)"');
  await page.keyboard.press('Control+Enter');
  await page.getByText('Nothing waits on you').waitFor();
  await page.go(`watch?open=${id}`);
  await page.press('Run');
  await page.getByText('It waits in your inbox').waitFor();
  expect(muster.calls().at(-1).prompt).toContain('Say it twice, "$(loudly)"');
  expect(muster.delivered()).toEqual([]);
});

test('a reply in Talk shows as it comes, and its HTML stays text', async () => {
  const muster = await shellProject(
    `talk:*) echo '**So far** ${HTML}'; until [ -e "$SHARED/go" ]; do sleep 0.05; done; echo 'And the rest.';;`,
  );
  const { page } = await open(muster, { env: { SHARED: muster.shared } });
  await page.go('talk');
  await page.getByLabel('Message').fill(`--help ${HTML}`);
  await page.press('Send');
  const said = () => page.locator('.yours, .message .prose').allInnerTexts();
  await eventually(said).toEqual([`--help ${HTML}`, `So far ${HTML}`]);
  writeFileSync(join(muster.shared, 'go'), '');
  await page.getByText('just now').waitFor();
  expect(await said()).toEqual([`--help ${HTML}`, `So far ${HTML} And the rest.`]);
  expect(await page.locator(PLANTED).count()).toBe(0);
});

test('an empty project says how to begin, and HTML that is then stored stays text in every view', async () => {
  const muster = await scratchProject();
  const { page } = await open(muster);
  await page.getByText('muster go "<what you want>"').waitFor();
  await page.go('talk');
  await page.getByLabel('Message').fill('Hello');
  await page.press('Send');
  await page.getByRole('alert').waitFor();
  expect(await page.getByLabel('Message').inputValue(), 'with no agent, nothing typed is lost').toBe('Hello');

  await page.go('outcome');
  await page.press('Set the outcome');
  await page.getByLabel('What should be true').fill(HTML);
  await page.press('Sign and save');
  const markdown = `${HTML}\n\n[here](javascript:alert(3)) ![there](/planted)`;
  const [unit, brief, decision] = await Promise.all([
    muster.data('work', 'propose', HTML, '--why', HTML, '--criteria', HTML),
    muster.data('intake', markdown),
    muster.data('decision', 'add', HTML, '--why', HTML),
    muster.data('doc', 'set', 'notes', markdown),
    muster.data('ask', HTML, '--option', HTML),
  ]);
  const drawers = [unit, brief, decision].map(({ id }) => `talk?open=${id}`);
  for (const view of ['outcome', 'inbox', 'watch', 'watch/graph', 'watch/log', 'know', 'know/decisions', ...drawers]) {
    await page.go(view);
    await page.locator('.view-body, dialog').getByText(HTML).first().waitFor();
    expect(await page.locator(PLANTED).count(), view).toBe(0);
  }
});

test('the inbox count agrees everywhere, follows changes made elsewhere, and outlasts a restart', async () => {
  const muster = await scratchProject();
  const other = musterIn(scratchRepository({ a: '' }, join(muster.home, 'other')).root, muster.home);
  other.configure({});
  await other.data('init', '--yes');
  await other.data('ask', 'Elsewhere?');
  const { page, dashboard } = await open(muster);
  await page.go('inbox');
  async function expectCount(count: number) {
    expect((await muster.data('inbox')).total).toBe(count);
    await eventually(async () => ({
      title: await page.title(),
      badges: await page.locator('.views .waiting, #projects [aria-current] .waiting').allTextContents(),
      cards: await page.getByRole('article').count(),
    })).toEqual({ title: `(${count}) project · Muster`, badges: [`${count}`, `${count}`], cards: count });
  }
  await Promise.all([muster.data('work', 'propose', 'First'), muster.data('work', 'propose', 'Second')]);
  await expectCount(2);

  expect(await dashboard.stop()).toBe(0);
  await page.getByText('Reconnecting').waitFor();
  await muster.data('work', 'propose', 'Third');
  await dashboardOf(muster, { port: new URL(dashboard.origin).port });
  await expectCount(3);
  await page.press('Accept', page.item('Third'));
  await page.item('Third').waitFor({ state: 'detached' });
  await expectCount(2);

  await page.press('Project: project');
  await page.getByRole('link', { name: /^other .* 1$/ }).click();
  await eventually(() => page.title()).toBe('(1) other · Muster');
  await page.go('inbox');
  await page.item('Elsewhere?').waitFor();
});

test('a locked key is opened by its passphrase, for one tab, until it is locked again', async () => {
  const muster = await scratchProject();
  const locking = await muster.call(['owner', 'lock'], { terminal: true, input: 'open sesame\nopen sesame\n' });
  expect(locking.exit).toBe(0);
  const { page, dashboard } = await open(muster);
  await page.go('outcome');
  await page.press('Set the outcome');
  await page.getByLabel('What should be true').fill('It is quick');
  await page.press('Sign and save');
  await page.getByLabel('Passphrase').fill('open barley');
  await page.press('Unlock');
  await page.getByText('does not open the owner key').waitFor();
  expect((await muster.data('outcome')).version).toBe(0);
  await page.getByLabel('Passphrase').fill('open sesame');
  await page.press('Unlock');
  await page.getByRole('heading', { name: 'It is quick' }).waitFor();

  const second = await openPage(browser(), await dashboard.newLink());
  await second.getByRole('button', { name: 'Unlock key' }).waitFor();
  await second.close();
  await page.press('Lock key');
  await page.getByRole('button', { name: 'Unlock key' }).waitFor();
  await page.press('Edit');
  await page.press('Sign and save');
  await page.getByLabel('Passphrase').press('Escape');
  await page.getByText('Your key is still locked').waitFor();
  expect((await muster.data('outcome')).version).toBe(1);
});

test('a long column draws only the cards near those in sight, down to its last', async () => {
  const muster = await scratchProject();
  const lines = Array.from({ length: 500 }, (_, n) =>
    JSON.stringify({ key: `u${n}`, outcome: `Part ${n}`, criteria: [] }),
  );
  writeFileSync(join(muster.home, 'units.jsonl'), lines.join('\n'));
  await muster.data('work', 'import', join(muster.home, 'units.jsonl'));
  const { page } = await open(muster);
  await page.getByText('Part 0').hover();
  await page.mouse.wheel(0, 100_000);
  await page.getByText('Part 499').waitFor();
  expect(await page.locator('.card').count()).toBeLessThanOrEqual(60);
});
