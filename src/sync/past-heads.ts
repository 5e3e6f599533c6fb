import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { resolveCommit } from '../host/git/objects.ts';
import { git } from '../host/git/run.ts';
import type { Repository } from '../host/git/types.ts';
import { type Extent, findAnchor } from '../ledger/anchor.ts';
import type { Reader } from '../ledger/reader.ts';
import type { Context } from '../project/context.ts';
import { ACCEPTED } from './remote.ts';

// A sync can leave a clone at a head that no event tells of, so its commits do. These are only places to look for an
// anchor: a false one finds nothing.

const unsentFile = (dir: string) => join(dir, 'sync.heads');
const unsent = (dir: string) => (existsSync(unsentFile(dir)) ? readFileSync(unsentFile(dir), 'utf8') : '');
const trailerOf = (state: Reader) =>
  `Heads: ${JSON.stringify(Object.fromEntries(state.heads().map(({ stream, seq }) => [stream, seq])))}\n`;

/** The present head, and those that earlier syncs reached but could not push. */
export const headsTrailers = (state: Reader) =>
  [...new Set((unsent(state.dir) + trailerOf(state)).split(/^/m))].join('');

export const noteUnsentHeads = (state: Reader) => appendFileSync(unsentFile(state.dir), trailerOf(state));
export const forgetUnsentHeads = (dir: string) => rmSync(unsentFile(dir), { force: true });

const extent = v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.number()));

async function pastHeads(repository: Repository, dir: string): Promise<Extent[]> {
  const tip = await resolveCommit(repository, ACCEPTED);
  const messages = tip ? await git(repository, ['rev-list', '--format=%B', tip, '--']) : '';
  return [...`${messages}\n${unsent(dir)}`.matchAll(/^Heads: (.*)$/gm)].flatMap(([, json]) => {
    const parsed = v.safeParse(extent, json);
    return parsed.success ? [parsed.output] : [];
  });
}

/** How many events a head stood for, if they are all still in this clone, unchanged and in order. */
export const eventsBehind = async ({ repository, ledger }: Context, head: string) =>
  findAnchor(ledger.dir, head, await pastHeads(repository, ledger.dir));
