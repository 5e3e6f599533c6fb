import { listFiles } from '../host/git/objects.ts';
import type { Standard } from './regression.ts';
import type { Place, Sitting } from './sitting.ts';

/** Whether the exemptions that were used reach the harness, or the files that hold most of the base's tests. */
export async function isSweeping({ exemptions, repository, isTest }: Sitting, base: Place, standard?: Standard) {
  if (exemptions.length === 0) return false;
  if (exemptions.some(({ step }) => step === 'harness')) return true;
  const exempt = new Set(exemptions.map(({ path }) => path));
  const holders = standard?.run.report?.tests?.flatMap(({ file }) => file ?? []) ?? [];
  const files = holders.some((file) => exempt.has(file))
    ? holders
    : (await listFiles(repository, base.tree)).filter((path) => isTest(path) || exempt.has(path));
  return files.filter((file) => exempt.has(file)).length * 2 > files.length;
}
