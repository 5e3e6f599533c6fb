import { rmSync } from 'node:fs';
import { git } from '../../host/git/run.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { indent } from '../../kernel/text.ts';
import type { Session } from '../../project/session.ts';
import { exitOfRun, type RunReport } from '../../runner/report.ts';
import { defineCommand, listing } from '../command.ts';
import { execute } from '../execute.ts';
import { flag } from '../inputs.ts';
import { DEMO_BRIEF, stageDemo } from './stage.ts';

const STEPS = {
  init: () => import('../project/init.ts'),
  go: () => import('../planning/go.ts'),
  proof: () => import('../running/proof.ts'),
};

async function step(name: keyof typeof STEPS, input: object, session: Session) {
  const { envelope, text } = await execute(listing(name, 'cli', '', STEPS[name]), input, session, 'cli');
  if (!envelope.ok) throw new Refusal(envelope.error.code, envelope.error.message, envelope.error.hints);
  return { data: envelope.data, text: text() };
}

const INTRODUCTION = `This is Muster's real pipeline, in a scratch repository, with a SCRIPTED agent in place of a model.
One unit is honest, one falsely says "done" and is refused, and one waits on another.

$ muster go "${DEMO_BRIEF}" --land`;

export default defineCommand({
  input: { keep: flag('Keep the scratch repository, to look around in it.') },
  async run({ keep }, { session: caller }) {
    const { dir, repository, session } = await stageDemo(caller, 1000);
    try {
      caller.say(INTRODUCTION);
      await step('init', { yes: true }, session);
      const report = (await step('go', { brief: DEMO_BRIEF, land: true }, session)).data as RunReport;
      const repaired = report.units.find(({ attempts }) => attempts > 1)?.id;
      const proof = repaired && `$ muster proof ${repaired}\n${(await step('proof', { id: repaired }, session)).text}`;
      const commits = (await git(repository, ['log', '--format=%h %s'])).trimEnd().split('\n');
      return { ...report, scripted: true, proof, commits, repository: keep ? repository.root : undefined };
    } finally {
      if (!keep) rmSync(dir, { recursive: true, force: true });
    }
  },
  show: ({ proof, commits, repository }) =>
    [
      proof && `\n${proof}`,
      `$ git log --oneline\n${indent(commits.join('\n'))}`,
      repository && `The repository is kept in ${repository}`,
      'In your own repository: muster init, then muster go "<what you want>"',
    ]
      .filter(Boolean)
      .join('\n\n'),
  exit: (data) => exitOfRun(data),
});
