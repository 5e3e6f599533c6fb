import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchDir, writeFiles } from '../../../test/support/scratch.ts';
import { availableSandbox, explainFailure } from './detect.ts';

afterEach(() => vi.unstubAllEnvs());

test('bubblewrap counts only if it really starts', async () => {
  expect(await availableSandbox()).toEqual({ protection: 'bubblewrap' });

  const bin = scratchDir();
  vi.stubEnv('PATH', bin);
  expect(await availableSandbox()).toMatchObject({ protection: undefined, why: 'bubblewrap is not installed.' });

  writeFiles(bin, { bwrap: '#!/bin/sh\necho no namespaces here >&2; exit 1' });
  chmodSync(join(bin, 'bwrap'), 0o755);
  expect(await availableSandbox()).toMatchObject({
    protection: undefined,
    why: expect.stringContaining('no namespaces here'),
  });
});

test("AppArmor's restriction is named, with a profile for bubblewrap alone", () => {
  const setting = (name: string) => (name === 'kernel.apparmor_restrict_unprivileged_userns' ? '1' : undefined);
  expect(explainFailure('/usr/bin/bwrap', 'setting up uid map: Permission denied', setting)).toMatchObject({
    why: expect.stringContaining('AppArmor'),
    hints: [expect.stringContaining('profile bwrap "/usr/bin/bwrap"'), expect.stringContaining('sandbox: off')],
  });
});
