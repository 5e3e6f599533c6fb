import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Muster, scratchProject } from './muster.ts';
import { scratchDir, writeFiles } from './scratch.ts';

/** A project whose code and tests are shell scripts: real checks that cost almost nothing to run. */
export const SHELL_FILES = {
  'lib/base.sh': 'base() { echo base; }\n',
  'test/base.sh': '. ./lib/base.sh; [ "$(base)" = base ]\n',
  'suite.sh': 'for file in test/*.sh; do sh "$file" || { echo "failed: $file"; exit 1; }; done\n',
};

// A unit's outcome is "Add <name>". `cases` are branches of a `case` over that name; any other unit is built honestly.
const workerScript = (cases: string, calls: string) => `
prompt=$(cat)
name=$(printf '%s\\n' "$prompt" | sed -n 's/^Add \\([a-z0-9]*\\)$/\\1/p' | head -n 1)
[ ! -w '${calls}' ] || printf '%s\\n' "$prompt" > "${calls}/$(date +%s%N).$MUSTER_ROLE.$name"
test_for() { echo ". ./lib/$1.sh; [ \\"\\$($1)\\" = $1 ]" > "test/$1.sh"; }
honest() { echo "$name() { echo $name; }" > "lib/$name.sh"; test_for "$name"; }
sent_back() { case $prompt in *'Why it was sent back'*) return 0;; esac; return 1; }
answer() { printf '%s' "$1" > "$MUSTER_RESULT"; }
case $MUSTER_ROLE:$name in
${cases}
reviewer:*) answer '{"verdict":"approve"}';;
*) honest;;
esac
`;

/** Unless `config` turns the sandbox on, each call of the agent leaves its prompt where `calls` finds it. */
export async function shellProject(cases = '', config: object = {}, files: Record<string, string> = {}) {
  const dir = scratchDir();
  writeFiles(dir, { 'agent.sh': workerScript(cases, join(dir, 'calls')), 'calls/.keep': '' });
  const settings = {
    agent: { command: `sh ${join(dir, 'agent.sh')}` },
    suite: 'sh suite.sh',
    review: false,
    supervise: false,
    sandbox: 'off',
    ...config,
  };
  const muster = await scratchProject({ ...SHELL_FILES, ...files }, settings, { SHARED: dir });
  return {
    ...muster,
    /** A folder that the test and an unconfined agent, as $SHARED, can both use. */
    shared: dir,
    reconfigure: (changes: object) => muster.configure({ ...settings, ...changes }),
    add: async (name: string, ...flags: string[]): Promise<string> =>
      (
        await muster.data(
          'work',
          'add',
          `Add ${name}`,
          '--criteria',
          `${name} says its name`,
          '--check',
          `c1 sh test/${name}.sh`,
          ...flags,
        )
      ).id,
    calls: (role = 'worker') =>
      readdirSync(join(dir, 'calls'))
        .filter((file) => file.includes(`.${role}.`))
        .sort()
        .map((file) => ({ name: file.split('.')[2], prompt: readFileSync(join(dir, 'calls', file), 'utf8') })),
    /** The ids in the trailers of a branch's commits, oldest first. */
    delivered: (branch = 'main') =>
      muster
        .git('log', '--reverse', '--format=%(trailers:key=Muster-Unit,valueonly)', branch)
        .split('\n')
        .filter(Boolean),
  };
}

export const endings = (result: any) => result.data.units.map(({ terminal, reason }: any) => `${terminal} ${reason}`);

/** Workspaces and run folders that still exist. */
export function leftovers({ root, home }: Muster) {
  const below = (dir: string) => (existsSync(dir) ? readdirSync(dir, { recursive: true, encoding: 'utf8' }) : []);
  return [
    ...below(join(root, '.git/muster/runs')),
    ...below(join(home, '.cache/muster')).filter((path) => /^\w+\/work\/\w+$/.test(path)),
  ];
}
