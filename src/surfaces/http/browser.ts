import { spawn } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../host/workspace/places.ts';

/**
 * Any process can read another's arguments, so the browser is given a file that leads to the link, in the folder that
 * workers cannot see. Returns what removes that file.
 */
export function openInBrowser(link: string, env: Environment, keys: string) {
  const onMac = process.platform === 'darwin';
  if (!onMac && !env.DISPLAY && !env.WAYLAND_DISPLAY) return () => {};
  const file = join(keys, `open-${process.pid}.html`);
  mkdirSync(keys, { recursive: true, mode: 0o700 });
  writeFileSync(file, `<!doctype html><meta http-equiv="refresh" content="0;url=${link}">`, { mode: 0o600 });
  spawn(onMac ? 'open' : 'xdg-open', [file], { env, stdio: 'ignore', detached: true })
    // The link has been printed too.
    .on('error', () => {})
    .unref();
  return () => rmSync(file, { force: true });
}
