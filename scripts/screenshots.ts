// Takes the pictures in docs/images from `muster demo --ui`. Needs chromium and pngquant, and looks best with the Inter font.
// Usage: npm run build && npx tsx scripts/screenshots.ts
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium, startDashboard } from '../test/support/dashboard.ts';

const demo = await startDashboard(['demo', '--ui', '--port', '0'], { cwd: tmpdir(), env: { PATH: process.env.PATH } });
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(300_000);
  async function take(name: string, showing: string) {
    await page.locator(showing).first().waitFor();
    await page.mouse.move(0, 0);
    const input = await page.screenshot({ animations: 'disabled' });
    const file = join(import.meta.dirname, '../docs/images', `${name}.png`);
    writeFileSync(file, execFileSync('pngquant', ['--nofs', '--strip', '-'], { input }));
  }

  await page.goto(demo.link);
  await take('board', 'text=Writing test/feed');
  await demo.said(/The scripted run has ended/);
  await page.keyboard.type('gi');
  await page.getByText('Readers can follow a feed').click();
  await take('inbox', 'tr.add');
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.keyboard.type('gw');
  await page.getByRole('link', { name: 'Timeline' }).click();
  await take('timeline', '.paint-refused');
} finally {
  await Promise.all([browser.close(), demo.stop()]);
}
