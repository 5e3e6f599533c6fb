import { expect } from 'vitest';
import { scratchProject } from './muster.ts';
import { type Override, planOf, scriptedPlanner } from './scripted-planner.ts';
import { SHELL_FILES } from './shell-project.ts';

const unitFor = (name: string) => ({
  key: name,
  outcome: `Add ${name}`,
  criteria: [{ text: `${name} says its name`, check: `sh test/${name}.sh` }],
});

/** The shell commands of a worker that writes the function which `prompt` asks for, and strikes it off the list. */
export function building(prompt: string, { says = '$name' } = {}) {
  const name = /^Add (\w+)$/m.exec(prompt)?.[1];
  return {
    sh: `name=${name}
echo "$name() { echo ${says}; }" > lib/$name.sh
echo '. ./lib/${name}.sh; [ "$(${name})" = ${name} ]' > test/$name.sh
rm -f todo/$name`,
  };
}

/**
 * A project with a file in todo/ for each function that it lacks, and the outcome that none is left. Its supervisor
 * proposes the `briefs` in turn, each a list of names, and accepts every lesson that waits.
 */
export async function countdownProject(
  todo: string[],
  briefs: string[][],
  overrides: Record<string, Override> = {},
  config: object = {},
) {
  const supervisor: Override = ({ prompt }) => {
    const waiting = /## Lessons that wait for you(.*)## Lessons in force/s.exec(prompt)?.[1];
    if (waiting) return { accept: waiting.match(/(?<="id": ")l-\w+/g) ?? [] };
    const names = briefs.shift();
    if (!names) return { stuck: 'What is left needs a designer.' };
    planner.plan = planOf(...names.map(unitFor));
    const options = [{ title: names.join(' and '), why: `It takes ${names.length} off the list.` }];
    return { options, brief: names.map((name) => `Add ${name}.`).join(' '), usd: 1 };
  };
  const planner = await scriptedPlanner(planOf(...todo.map(unitFor)), {
    ...{ supervisor, worker: ({ prompt }) => building(prompt) },
    ...overrides,
  });
  const files = { ...SHELL_FILES, ...Object.fromEntries(['.keep', ...todo].map((name) => [`todo/${name}`, ''])) };
  const settings = { agent: planner.agent, suite: 'sh suite.sh', review: false, sandbox: 'off', ...config };
  const muster = await scratchProject(files, settings);
  async function owner(...args: string[]) {
    const { exit, text, data } = await muster.asOwner(...args);
    expect(exit, text).toBe(0);
    return data;
  }
  await owner(
    'outcome',
    'set',
    'Nothing is left to do',
    '--measure=ls todo; ls todo | wc -l',
    '--target=0',
    '--direction=down',
  );
  return { muster, planner, owner };
}
