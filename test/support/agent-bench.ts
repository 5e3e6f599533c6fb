import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Call } from '../../src/agents/call.ts';
import { createAgent } from '../../src/agents/create.ts';
import type { Activity, AgentTask } from '../../src/agents/types.ts';
import { type AgentSpec, configWith } from '../../src/host/config/schema.ts';
import type { Protection } from '../../src/host/workspace/types.ts';
import { openWorkshop } from '../../src/host/workspace/workshop.ts';
import type { Spend } from '../../src/kernel/spend.ts';
import { type Program, programEnvironment } from './agent-programs.ts';
import { git, scratchDir, scratchRepository, writeFiles } from './scratch.ts';
import { type Script, scriptedModel } from './scripted-model.ts';

export const LIMITS = { totalMs: 100_000, idleMs: 90_000 };

const taskWith = (given: Partial<AgentTask>): AgentTask => ({
  role: 'worker',
  prompt: 'Do the work.',
  readOnly: false,
  limits: LIMITS,
  ...given,
});

interface Bench {
  agent: AgentSpec;
  /** The real program to put on PATH, when it is not the agent itself. */
  program?: Program;
  script?: Script;
  model?: string;
  protection?: Protection;
  config?: Parameters<typeof configWith>[0];
  env?: Record<string, string | undefined>;
  project?: Record<string, string>;
  home?: Record<string, string>;
}

/** An agent with a scratch HOME and a scripted model, and a real workspace to run it in. */
export async function agentBench({ agent: spec, program, script = () => [], ...given }: Bench) {
  const home = join(scratchDir(), 'home');
  const model = await scriptedModel(script);
  const installed = program ?? (typeof spec === 'string' ? spec : undefined);
  const base = installed ? programEnvironment(installed, model, home) : { HOME: home, PATH: '/usr/bin:/bin' };
  writeFiles(home, { '.profile': '', ...given.home });
  const env = { ...base, ...given.env };
  const config = configWith(given.config);
  const repository = scratchRepository({ 'README.md': 'A project.\n', ...given.project });
  const protection = given.protection ?? 'bubblewrap';
  const workshop = await openWorkshop({ repository, config, protection, id: 'bench', env });
  onTestFinished(() => workshop.close());
  const head = git(repository.root, 'rev-parse', 'HEAD');
  const workspace = await workshop.open({ content: head, head });
  const agent = createAgent({ name: 'tested', agent: spec, model: given.model }, { config, env });
  const run = (task: Partial<AgentTask> = {}) => agent.run(taskWith(task), workspace);
  return { agent, run, workspace, model, home };
}

/** A call with no process behind it, for feeding with recorded events. */
export function recordedCall(task: Partial<AgentTask> = {}) {
  const activities: Activity[] = [];
  const spends: Spend[] = [];
  const call = new Call(
    taskWith({ onActivity: (one) => activities.push(one), onSpend: (one) => spends.push(one), ...task }),
  );
  const outcome = (ended = {}) =>
    call.outcome({ exitCode: 0, ending: 'exited', tail: '', outputDigest: '', durationMs: 1, ...ended });
  return { call, activities, spends, outcome };
}
