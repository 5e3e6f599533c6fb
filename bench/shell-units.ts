import type { BenchProject } from './scratch.ts';

/** A project whose code, tests and agent are shell scripts, so that what is measured is Muster. */
export const shellFiles = ({
  parallel,
  agentSeconds = 0,
  suiteSeconds = 0,
}: {
  parallel: number;
  agentSeconds?: number;
  suiteSeconds?: number;
}) => ({
  'lib/base.sh': 'base() { echo base; }\n',
  'test/base.sh': '. ./lib/base.sh; [ "$(base)" = base ]\n',
  'suite.sh': `sleep ${suiteSeconds}; for file in test/*.sh; do sh "$file" || exit 1; done\n`,
  'agent.sh': `name=$(sed -n 's/^Add //p'); sleep ${agentSeconds}
    echo "$name() { echo $name; }" > lib/$name.sh; echo ". ./lib/$name.sh; [ \\$($name) = $name ]" > test/$name.sh`,
  'muster.yaml': `{agent: {command: sh agent.sh}, suite: sh suite.sh, review: false, parallel: ${parallel}}`,
});

export function addUnit(project: BenchProject, name: string, ...flags: string[]): string {
  const terms = ['--criteria', 'It answers', '--check', `c1 sh test/${name}.sh`];
  return JSON.parse(project.muster('work', 'add', `Add ${name}`, ...terms, ...flags, '--json')).data.id;
}
