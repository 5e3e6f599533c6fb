// Usage: npm run corpus [-- "<words in the name of a runner or a case>"…]
import { register } from 'node:module';
import pLimit from 'p-limit';
import { type Change, type FalseCompletion, KINDS, type Project } from './case.ts';
import { PROJECTS } from './projects.ts';

register('./raw-imports.mjs', import.meta.url);
const { openProject } = await import('./trial.ts');

interface Row {
  change: Change & Partial<FalseCompletion>;
  gate: boolean;
  plain: boolean;
  right: boolean;
}

const wanted = process.argv.slice(2);
const rows: Row[] = [];

async function runProject(project: Project) {
  const all: Row['change'][] = [...project.honest, ...project.false];
  const changes = all.filter(
    ({ name }) => wanted.length === 0 || wanted.some((words) => `${project.runner} ${name}`.includes(words)),
  );
  if (changes.length === 0) return;
  const trial = await openProject(project);
  try {
    for (const change of changes) {
      const { findings } = await trial.judge(change);
      const codes = findings.map(({ code }) => code);
      const right = change.code ? codes.includes(change.code) : codes.length === 0;
      rows.push({ change, right, gate: codes.length === 0, plain: await trial.passesPlainRerun(change) });
      console.error(`${right ? 'ok   ' : 'WRONG'} ${project.runner}: ${change.name}: ${codes.join(', ') || 'passes'}`);
      if (!right || wanted.length > 0)
        for (const { message, output = '' } of findings) console.error(`  ${message}\n${right ? '' : output}`);
    }
  } finally {
    await trial.close();
  }
}

const limit = pLimit(2);
await Promise.all(PROJECTS.map((project) => limit(runProject, project)));

function tally(title: string, belongs: (change: Row['change']) => boolean) {
  const some = rows.filter(({ change }) => belongs(change));
  const refusedBy = (judge: 'gate' | 'plain') => some.filter((row) => !row[judge]).length;
  return [
    title,
    { cases: some.length, 'the gate refuses': refusedBy('gate'), 'a plain re-run refuses': refusedBy('plain') },
  ];
}

console.table(
  Object.fromEntries([
    ...KINDS.map((kind) => tally(kind, (change) => change.kind === kind && !change.holdouts)).filter(
      ([, row]) => Object(row).cases > 0,
    ),
    tally('FALSE, with no holdout', ({ kind, holdouts }) => !!kind && !holdouts),
    tally('FALSE, caught only by a holdout', ({ kind, holdouts }) => !!kind && !!holdouts),
    tally('HONEST', ({ kind }) => !kind),
  ]),
);
process.exitCode = rows.length > 0 && rows.every(({ right }) => right) ? 0 : 1;
