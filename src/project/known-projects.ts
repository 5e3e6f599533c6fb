import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { WAITING } from '../domain/work/model.ts';
import { type Environment, musterPlaces } from '../host/workspace/places.ts';
import { sha256 } from '../kernel/digest.ts';
import { messageOf } from '../kernel/refusal.ts';
import { logDir } from '../ledger/files.ts';
import type { Reader } from '../ledger/reader.ts';
import { tryLocate } from './locate.ts';
import { ledgerAt } from './open-ledger.ts';

// A file each, so that no two writers ever edit the same list.
const folderOf = (env: Environment) => join(musterPlaces(env).keys, 'projects');
const entryOf = (env: Environment, root: string) => join(folderOf(env), sha256(root));

/** The list is a convenience, so a home folder that cannot be written stops nothing. */
export function registerProject(env: Environment, root: string) {
  const entry = entryOf(env, root);
  if (existsSync(entry)) return;
  try {
    mkdirSync(folderOf(env), { recursive: true, mode: 0o700 });
    writeFileSync(`${entry}.${process.pid}`, root);
    renameSync(`${entry}.${process.pid}`, entry);
  } catch {
    // Tried again at the next sync.
  }
}

export const forgetProject = (env: Environment, root: string) => rmSync(entryOf(env, root), { force: true });

export interface KnownProject {
  name: string;
  root: string;
  status: 'here' | 'gone' | 'unreadable';
  /** How many things wait on the owner. */
  waiting?: number;
  why?: string;
}

async function open(root: string): Promise<{ project: KnownProject; state?: Reader }> {
  const project = { name: basename(root), root };
  try {
    const location = tryLocate(root);
    if (location?.here.root !== root || !existsSync(logDir(location.stateDir)))
      return { project: { ...project, status: 'gone' } };
    const state = await ledgerAt(location.stateDir).read();
    return { project: { ...project, status: 'here', waiting: state.count(WAITING) }, state };
  } catch (error) {
    return { project: { ...project, status: 'unreadable', why: messageOf(error) } };
  }
}

/** This machine's projects by folder, each with its state if that can be read. */
export async function openProjects(env: Environment, including?: string) {
  const folder = folderOf(env);
  const entries = (existsSync(folder) ? readdirSync(folder) : []).filter((name) => /^[0-9a-f]{64}$/.test(name));
  const roots = new Set([
    ...entries.map((name) => readFileSync(join(folder, name), 'utf8')),
    ...(including ? [including] : []),
  ]);
  return Promise.all([...roots].sort().map(open));
}

export const knownProjects = async (env: Environment) => (await openProjects(env)).map(({ project }) => project);
