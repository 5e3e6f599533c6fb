import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { Refusal } from '../../kernel/refusal.ts';
import type { Setting } from '../git/settings.ts';
import type { Repository } from '../git/types.ts';
import type { ProcessSpec } from '../process/types.ts';
import type { Layout } from '../workspace/layout.ts';
import { type Environment, homeOf, musterPlaces } from '../workspace/places.ts';
import type { Access, Protection } from '../workspace/types.ts';
import { agentStateRules } from './agent-state.ts';
import { bubblewrapOptions } from './bubblewrap.ts';
import { findBubblewrap } from './detect.ts';
import type { Rule } from './rules.ts';
import { SANDBOX_EXEC, seatbeltProfile } from './seatbelt.ts';
import { checkoutSecrets, credentialPaths, sessionSockets } from './secrets.ts';
import { standIns } from './stand-ins.ts';

interface Request {
  argv: ProcessSpec['argv'];
  dir: string;
  temp: string;
  access: Access;
}

/** Turns a command into one that runs it confined. */
export type Confine = (request: Request) => {
  argv: ProcessSpec['argv'];
  env?: Record<string, string>;
  launcher?: boolean;
};

interface Site {
  repository: Repository;
  protection: Protection;
  settings: Setting[];
  layout: Layout;
  env: Environment;
}

// The shell gives a missing program the exit code 127, where a launcher would give its own.
const EXEC = ['/bin/sh', '-c', 'exec "$@"', 'muster'];

export async function openSandbox(site: Site): Promise<Confine> {
  if (site.protection === 'off') return ({ argv }) => ({ argv });
  const { repository, layout, env } = site;
  const shared = await sharedRules(site);
  const rulesFor = ({ dir, temp, access }: Request): Rule[] => [
    ...shared,
    { path: dir, allow: access.readOnlyTree ? 'read' : 'write' },
    { path: temp, allow: 'write' },
    ...(access.readable ?? []).map((path): Rule => ({ path, allow: 'read' })),
    ...agentStateRules(access),
  ];

  if (site.protection === 'seatbelt')
    return (request) => {
      const rules: Rule[] = [
        { path: layout.tempRoot, allow: 'nothing' },
        ...shared.flatMap(({ standIn }): Rule[] => (standIn ? [{ path: standIn.file, allow: 'read' }] : [])),
        ...rulesFor(request),
      ];
      const profile = seatbeltProfile(rules, { keychain: Boolean(request.access.writable?.length) });
      const pointers = shared.flatMap(({ standIn }) => (standIn?.variable ? [[standIn.variable, standIn.file]] : []));
      return { argv: [SANDBOX_EXEC, '-p', profile, ...EXEC, ...request.argv], env: Object.fromEntries(pointers) };
    };

  const bwrap = findBubblewrap();
  if (!bwrap) throw new Refusal('no-sandbox', 'bubblewrap is not installed.', ['sudo apt-get install bubblewrap']);
  const emptyFile = join(layout.home, 'empty');
  writeFileSync(emptyFile, '');
  return (request) => {
    const sockets = sessionSockets(layout.tempRoot).map((path): Rule => ({ path, allow: 'nothing' }));
    const options = bubblewrapOptions({
      rules: [...sockets, ...rulesFor(request)],
      landmarks: [repository.root, homeOf(env)],
      emptyFile,
      privateInTmp: layout.tempRoot,
      searchPath: (env.PATH ?? '')
        .split(':')
        .filter(isAbsolute)
        .map((entry) => resolve(entry)),
      cwd: request.dir,
    });
    return { argv: [bwrap, ...options, '--', ...EXEC, ...request.argv], launcher: true };
  };
}

async function sharedRules({ repository, settings, layout, env }: Site): Promise<Rule[]> {
  // Only what exists can be hidden, and a key may be made while an agent runs.
  for (const folder of [musterPlaces(env).keys, layout.packages]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const hidden = [repository.gitDir, ...credentialPaths(env), ...(await checkoutSecrets(repository))];
  const readable = objectStores(join(repository.gitDir, 'objects'));
  return [
    ...hidden.map((path): Rule => ({ path, allow: 'nothing' })),
    ...standIns(repository, settings, env, layout.home),
    ...readable.map((path): Rule => ({ path, allow: 'read' })),
    { path: layout.packages, allow: 'write' },
  ];
}

/** A clone made with `--shared` or `--reference` borrows objects from elsewhere. */
function objectStores(objects: string) {
  const alternates = join(objects, 'info/alternates');
  const borrowed = existsSync(alternates) ? (readFileSync(alternates, 'utf8').match(/^[^#\n].*/gm) ?? []) : [];
  return [objects, ...borrowed.map((path) => resolve(objects, path))];
}
