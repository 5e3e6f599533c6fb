import { rmSync } from 'node:fs';
import { git } from '../../host/git/run.ts';
import type { Repository } from '../../host/git/types.ts';
import { EXIT } from '../../kernel/refusal.ts';
import { indent } from '../../kernel/text.ts';
import type { Session } from '../../project/session.ts';
import { exitOfRun, type RunReport } from '../../runner/report.ts';
import { defineCommand } from '../command.ts';
import { flag } from '../inputs.ts';
import { surfacesOf } from '../tools/surfaces.ts';
import { dashboardFlags } from '../ui/dashboard.ts';
import { playOnDashboard } from './on-dashboard.ts';
import { DEMO_BRIEF, stageDemo } from './stage.ts';
import { step } from './step.ts';

const INTRODUCTION = `This is Muster's real pipeline, in a scratch repository, with a SCRIPTED agent in place of a model.
One unit is honest, one falsely says "done" and is refused, and one waits on another.`;

async function playAtTerminal(session: Session, repository: Repository) {
  const { data: report } = await step<RunReport>('go', { brief: DEMO_BRIEF, land: true }, session);
  const repaired = report.units.find(({ attempts }) => attempts > 1)?.id;
  const proof = repaired && `$ muster proof ${repaired}\n${(await step('proof', { id: repaired }, session)).text}`;
  const commits = (await git(repository, ['log', '--format=%h %s'])).trimEnd().split('\n');
  return { ...report, proof, commits };
}

export default defineCommand({
  input: {
    keep: flag('Keep the scratch repository, to look around in it.'),
    ui: flag('Play a longer story on the dashboard, and leave you its inbox.'),
    ...dashboardFlags,
  },
  async run({ keep, ui, ...flags }, context) {
    const { session: caller } = context;
    const { dir, repository, session } = await stageDemo(caller, { priced: ui });
    const common = { scripted: true, repository: keep ? repository.root : undefined };
    try {
      caller.say(`${INTRODUCTION}${ui ? ' Its prices are made up.' : `\n\n$ muster go "${DEMO_BRIEF}" --land`}`);
      await step('init', { yes: true }, session);
      if (!ui) return { ...(await playAtTerminal(session, repository)), ...common };
      await playOnDashboard(surfacesOf(context), caller, session, flags);
      return { ...common, commits: undefined };
    } finally {
      if (!keep) rmSync(dir, { recursive: true, force: true });
    }
  },
  show: (data) =>
    [
      data.commits && data.proof && `\n${data.proof}`,
      data.commits && `$ git log --oneline\n${indent(data.commits.join('\n'))}`,
      data.repository && `The repository is kept in ${data.repository}`,
      'In your own repository: muster init, then muster go "<what you want>"',
    ]
      .filter(Boolean)
      .join('\n\n'),
  exit: (data) => (data.commits ? exitOfRun(data) : EXIT.done),
});
