// Times the dashboard in Chromium: its first view, scrolling the board, a change made elsewhere, and the API.
// Usage: npm run build && npx tsx bench/dashboard.ts [units]
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Browser, Page } from 'playwright-core';
import { authorise, launchChromium, startDashboard } from '../test/support/dashboard.ts';
import { benchProject, MUSTER } from './scratch.ts';

const UNITS = Number(process.argv[2] ?? 10_000);
const project = benchProject({ 'muster.yaml': '{}\n' });

function spread(samples: number[]) {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (part: number) => Number(sorted[Math.ceil(part * sorted.length) - 1]?.toFixed(1));
  return { samples: sorted.length, 'median ms': at(0.5), 'p95 ms': at(0.95), 'worst ms': at(1) };
}

async function repeat(times: number, sample: (n: number) => Promise<number>) {
  const samples: number[] = [];
  for (let n = 0; n < times; n++) samples.push(await sample(n));
  return spread(samples);
}

/** The page's `clock` at the first frame after the one in which `condition` holds. */
const whenPainted = (condition: string, clock: string) => `new Promise((resolve) => {
  const look = () => requestAnimationFrame(${condition} ? () => resolve(${clock}) : look);
  look();
})`;

/** A new browser profile, so nothing is cached and the link has yet to be traded. */
async function firstView(browser: Browser, link: string) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(`window.usable = ${whenPainted('document.querySelector(".card")', 'performance.now()')}`);
  await page.goto(link);
  return { page, ms: await page.evaluate<number>('usable') };
}

/** 60 pixels a frame for 600 frames. A frame is blank if there is no card at the foot of the column. */
const SCROLL = `(async () => {
  const column = document.querySelector('[aria-label=Next] .column-cards');
  const [gaps, frame] = [[], () => new Promise(requestAnimationFrame)];
  let blank = 0;
  for (let last = await frame(); gaps.length < 600; ) {
    column.scrollTop += 60;
    const now = await frame();
    gaps.push(now - last);
    last = now;
    if (parseInt(column.firstChild.lastChild.style.top) < column.scrollTop + column.clientHeight) blank++;
  }
  return { gaps, blank };
})()`;

/** From the time in the event, which is taken before it is written, to the painting of its card. */
async function change(page: Page, n: number) {
  const shown = `document.querySelector('[aria-label=Proposed]')?.textContent.includes('Change ${n}.')`;
  const [painted] = await Promise.all([
    page.evaluate<number>(whenPainted(shown, 'Date.now()')),
    promisify(execFile)(process.execPath, [MUSTER, 'work', 'propose', `Change ${n}.`], {
      cwd: project.cwd,
      env: project.env,
    }),
  ]);
  return painted - Date.parse(JSON.parse(project.muster('log', '-n', '1', '--json')).data.items[0].at);
}

const unitLine = (n: number) =>
  JSON.stringify({
    key: `u${n}`,
    outcome: `Part ${n} of the importer accepts records of kind ${n % 97}`,
    criteria: [{ text: `A record of kind ${n % 97} is stored`, check: `node --test test/part-${n}.test.js` }],
    after: n % 10 === 0 ? [] : [`u${n - 1}`],
  });

await project.asOwner('init', '--yes');
writeFileSync(join(project.dir, 'units.jsonl'), Array.from({ length: UNITS }, (_, n) => unitLine(n)).join('\n'));
project.muster('work', 'import', '../units.jsonl');
const [browser, dashboard] = await Promise.all([launchChromium(), startDashboard(['ui', '--port', '0'], project)]);
try {
  const first = await repeat(10, async () => {
    const { page, ms } = await firstView(browser, await dashboard.newLink());
    await page.close();
    return ms;
  });
  const { page } = await firstView(browser, await dashboard.newLink());
  const { gaps, blank } = await page.evaluate<{ gaps: number[]; blank: number }>(SCROLL);
  const changes = await repeat(20, (n) => change(page, n));
  await page.close();

  const headers = await authorise(await dashboard.newLink());
  const api = await repeat(500, async () => {
    const began = performance.now();
    const answer = await fetch(`${dashboard.origin}/api/commands/work list`, { method: 'POST', headers, body: '{}' });
    if (!JSON.parse(await answer.text()).ok) throw new Error('work list was refused.');
    return performance.now() - began;
  });
  console.log(`${UNITS} units; ${blank} of ${gaps.length} frames were blank`);
  console.table({ 'first view': first, frame: spread(gaps), 'change shown': changes, 'work list by HTTP': api });
} finally {
  await Promise.all([browser.close(), dashboard.stop()]);
}
