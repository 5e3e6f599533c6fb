import type { Agent, AgentTask } from '../agents/types.ts';
import { steeringSpent } from '../domain/owner/outcome/events.ts';
import { OUTCOME } from '../domain/owner/outcome/model.ts';
import { inMs } from '../host/config/schema.ts';
import { inspectCheckout } from '../host/git/checkout.ts';
import type { Workspace } from '../host/workspace/types.ts';
import { NO_SPEND, type Spend } from '../kernel/spend.ts';
import { openBridge } from '../site/bridge.ts';
import type { Site } from '../site/site.ts';

/** Each is what its agent gets as MUSTER_ROLE, with the commands that it can call. */
const REACH = { talk: 'agent', supervisor: 'worker' } as const;

export interface Attendance {
  agent: Agent;
  workspace: Workspace;
  task: Omit<AgentTask, 'prompt'> & { muster: string };
  /** Who the ledger says that it is. */
  actor: string;
  /** What `muster context` prints. */
  overview: string;
}

/**
 * Seats the supervisor's profile in a read-only checkout, with a way to call Muster and the caps of one unit. What it
 * costs is recorded even if it fails.
 */
export async function attend<Result extends { spend: Spend }>(
  site: Site,
  { role, commit }: { role: keyof typeof REACH; commit?: string | undefined },
  call: (attendance: Attendance) => Promise<Result>,
) {
  const { context, config, signal, timeLimits } = site;
  const { session } = context;
  const agent = await site.agentFor('supervisor');
  const actor = `${agent.profile.name}:${role}`;
  const head = commit ?? (await inspectCheckout(context.location.here)).commit;
  const overview = (await session.serveAgent?.(['context'], session, 'worker'))?.stdout.trim() ?? '';
  const { minutes, ...caps } = config.unit_budget;
  const limits = { ...timeLimits, ...caps, totalMs: Math.min(inMs(minutes), timeLimits.totalMs) };

  const workspace = await site.workshop.open({ content: head, head, setup: false });
  const bridge = await openBridge(context, workspace, actor, REACH[role]);
  let spend = NO_SPEND;
  try {
    const task = {
      ...{ role, limits, signal, readOnly: true, muster: bridge.command, env: { MUSTER_COMMAND: bridge.path } },
      onSpend(running: Spend) {
        spend = running;
      },
    };
    const result = await call({ agent, workspace, task, actor, overview });
    ({ spend } = result);
    return result;
  } finally {
    bridge.close();
    session.showLive?.([]);
    if (spend.calls > 0)
      await context.record([steeringSpent(OUTCOME.prefix, { role, agent: agent.profile.name, spend })]);
    await workspace.close();
  }
}
