// Bundled in place of the two packages that tell libsql which of its binaries to load. They ask Node for a full
// diagnostic report and load child_process, which takes a quarter of an everyday command's time.
import { readFileSync } from 'node:fs';

export function currentTarget() {
  const { platform, arch } = process;
  if (platform !== 'linux') return `${platform}-${arch}`;
  const libc = readFileSync('/proc/self/maps', 'latin1').includes('/ld-musl-') ? 'musl' : 'gnu';
  return `linux-${arch}-${libc}${arch === 'arm' ? 'eabihf' : ''}`;
}

/** Equal to neither of libsql's names for a C library, so that it leaves the target as it is. */
export const familySync = () => null;
