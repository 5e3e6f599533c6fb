import axe from 'axe-core';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, startDashboard } from './dashboard.ts';
import { cleanEnvironment, type Muster } from './muster.ts';

const PATIENCE_MS = 60_000;

/** A project's dashboard, for as long as the current test lasts. */
export async function dashboardOf({ root, home }: Muster, { port = '0', asAgent = false, env = {} } = {}) {
  const place = { cwd: root, env: { ...cleanEnvironment(home), ...env }, asAgent };
  const dashboard = await startDashboard(['ui', '--port', port], place);
  onTestFinished(async () => void (await dashboard.stop()));
  return dashboard;
}

/** A tab of a fresh profile. `faults` gathers script errors, and requests that leave the dashboard. */
export async function openPage(browser: Browser, link: string) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, reducedMotion: 'reduce' });
  page.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('request', (request) => request.url().startsWith(`${new URL(link).origin}/`) || faults.push(request.url()));
  await page.goto(link);
  await page.getByRole('heading', { level: 1 }).waitFor();
  return Object.assign(page, {
    faults,
    go: (path: string) => page.evaluate((hash) => location.assign(hash), `#/${path}`),
    press: (name: string, within: Pick<Page, 'getByRole'> = page) =>
      within.getByRole('button', { name, exact: true }).click(),
    item: (words: string) => page.getByRole('article', { name: words }),
    column: (name: string) => page.getByRole('region', { name, exact: true }),
  });
}

/** One Chromium for a file's tests. `open` serves a project and gives a tab on it, which must end with no fault. */
export function withBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function open(muster: Muster, options?: Parameters<typeof dashboardOf>[1]) {
    const dashboard = await dashboardOf(muster, options);
    const page = await openPage(browser, dashboard.link);
    onTestFinished(async () => {
      await page.close();
      expect(page.faults).toEqual([]);
    });
    return { dashboard, page };
  }

  return { browser: () => browser, open };
}

export const eventually = <Value>(look: () => Value | Promise<Value>) =>
  expect.poll(look, { timeout: PATIENCE_MS, interval: 50 });

/** What axe-core calls serious or critical. */
export async function barriersOn(page: Page, rules?: string[]) {
  if (!(await page.evaluate('!!window.axe'))) await page.evaluate(axe.source);
  const options = { resultTypes: ['violations'], runOnly: rules };
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(options)})`);
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`);
}
