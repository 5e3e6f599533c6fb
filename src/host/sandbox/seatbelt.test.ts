import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchDir } from '../../../test/support/scratch.ts';
import { seatbeltProfile } from './seatbelt.ts';

const fileRules = (profile: string) =>
  profile.split('\n').filter((line) => /^\(\w+ file-/.test(line) && !line.includes('/dev/'));

test('writing is denied first, and an inner rule comes after the one it overrides', () => {
  const rules = [
    { path: '/u/cache/tree/settings', allow: 'read' },
    { path: '/u/cache/tree', allow: 'write' },
    { path: '/u/cache', allow: 'nothing' },
  ] as const;
  expect(fileRules(seatbeltProfile([...rules], { keychain: false }))).toEqual([
    '(deny file-write*)',
    '(deny file-read-data file-write* (subpath "/u/cache"))',
    '(allow file-read-data file-write* (subpath "/u/cache/tree"))',
    '(allow file-read-data (subpath "/u/cache/tree/settings"))',
    '(deny file-write* (subpath "/u/cache/tree/settings"))',
    '(deny file-write-unlink (literal "/u/cache/tree"))',
  ]);
});

test('paths are real, and stay text', () => {
  const dir = scratchDir();
  symlinkSync(dir, join(dir, 'link'));
  const profile = seatbeltProfile([{ path: join(dir, 'link', '")) (allow default) \\'), allow: 'nothing' }], {
    keychain: false,
  });
  expect(profile).toContain(`(subpath "${dir}/\\")) (allow default) \\\\")`);
});

test('only an agent reaches the keychain', () => {
  expect(seatbeltProfile([], { keychain: false })).toMatch(/deny mach-lookup.*SecurityServer/);
  expect(seatbeltProfile([], { keychain: true })).not.toContain('SecurityServer');
});
