import { join } from 'node:path';

export const storeDir = (stateDir: string) => join(stateDir, 'store');

/** Where the bytes with this SHA-256 lie, if this clone has them. */
export const storedFile = (stateDir: string, digest: string) => join(storeDir(stateDir), digest);
