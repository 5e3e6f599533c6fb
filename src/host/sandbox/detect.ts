import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { oneLine } from '../../kernel/text.ts';
import { capture } from '../process/capture.ts';
import { ISOLATION } from './bubblewrap.ts';
import { SANDBOX_EXEC, seatbeltProfile } from './seatbelt.ts';

export type Availability =
  { protection: 'bubblewrap' | 'seatbelt' } | { protection: undefined; why: string; hints: string[] };

const TRIAL = ['/bin/sh', '-c', ':'];
const WITHOUT = "printf '\\nsandbox: off\\n' >> muster.yaml";
const none = (why: string, ...hints: string[]): Availability => ({
  protection: undefined,
  why,
  hints: [...hints, WITHOUT],
});

/** Found on Muster's own PATH: that of a confined process may lead into its worktree. */
export const findBubblewrap = () =>
  (process.env.PATH ?? '')
    .split(':')
    .filter(isAbsolute)
    .map((folder) => join(folder, 'bwrap'))
    .find((path) => existsSync(path));

/** Tries this machine's sandbox. */
export async function availableSandbox(): Promise<Availability> {
  if (process.platform === 'darwin') {
    const trial = await capture(SANDBOX_EXEC, ['-p', seatbeltProfile([], { keychain: false }), ...TRIAL]);
    return trial.exitCode === 0
      ? { protection: 'seatbelt' }
      : none(`Seatbelt did not start: ${oneLine(trial.stderr, 300)}`);
  }
  if (process.platform !== 'linux') return none(`Muster has no sandbox for ${process.platform}.`);
  const bwrap = findBubblewrap();
  if (!bwrap) return none('bubblewrap is not installed.', installCommand());
  const trial = await capture(bwrap, [...ISOLATION, ...TRIAL], { timeoutMs: 30_000 });
  return trial.exitCode === 0 ? { protection: 'bubblewrap' } : explainFailure(bwrap, trial.stderr, kernelSetting);
}

function installCommand() {
  if (existsSync('/usr/bin/dnf')) return 'sudo dnf install bubblewrap';
  if (existsSync('/usr/bin/pacman')) return 'sudo pacman -S bubblewrap';
  return existsSync('/sbin/apk') ? 'sudo apk add bubblewrap' : 'sudo apt-get install bubblewrap';
}

function kernelSetting(name: string) {
  const file = join('/proc/sys', ...name.split('.'));
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
}

export function explainFailure(bwrap: string, stderr: string, setting: (name: string) => string | undefined) {
  const failed = `bubblewrap is installed but did not start (${oneLine(stderr, 300)}).`;
  if (setting('kernel.apparmor_restrict_unprivileged_userns') === '1')
    return none(
      `${failed} AppArmor lets only programs with a profile make user namespaces, as on Ubuntu 24.04 and later.`,
      `echo 'abi <abi/4.0>, profile bwrap "${bwrap}" flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap`,
    );
  const off = `${failed} User namespaces are turned off.`;
  if (setting('kernel.unprivileged_userns_clone') === '0')
    return none(off, 'sudo sysctl -w kernel.unprivileged_userns_clone=1');
  if (setting('user.max_user_namespaces') === '0') return none(off, 'sudo sysctl -w user.max_user_namespaces=15000');
  return none(`${failed} A container often forbids the namespaces that it needs.`);
}
