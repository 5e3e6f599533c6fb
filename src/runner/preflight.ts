import { CONFIG_FILE } from '../host/config/load.ts';
import { inspectCheckout, requireIdentity } from '../host/git/checkout.ts';
import { Refusal } from '../kernel/refusal.ts';
import { count, indent, shellWord } from '../kernel/text.ts';
import { requireOwner } from '../project/owner-key.ts';
import type { Site } from '../site/site.ts';
import { reviewerRole } from './judgement.ts';
import { requirePullRequests } from './pull-request/upstream.ts';
import { gateAt } from './works.ts';

type Start = { branch: string; commit: string };
const checked = new WeakMap<Site, Start>();

async function runBaseline(site: Site, commit: string) {
  const { session, repository } = site.context;
  if (site.config.suite ?? site.config.setup)
    session.say(`Baseline: running ${site.config.suite ?? site.config.setup} on ${commit.slice(0, 7)}`);
  const { findings, notes } = await gateAt(site).gate.baseline(commit);
  for (const note of notes) session.say(note);
  const [first] = findings;
  if (!first) return;
  const output = first.output ? `\n${indent(first.output.trimEnd(), '  | ')}` : '';
  throw new Refusal(first.code, `${first.message} ${first.advice} Nothing was spent.${output}`, [
    `\${EDITOR:-vi} ${shellWord(`${repository.root}/${CONFIG_FILE}`)}`,
  ]);
}

/** Finds, before any spend, whatever would stop the work from being built, proved or delivered. */
export async function preflight(site: Site, { land }: { land: boolean }): Promise<Start> {
  const { context, config } = site;
  const known = checked.get(site);
  if (known) return known;
  const { branch, commit: local, uncommitted } = await inspectCheckout(context.location.here);
  const commit = config.delivery.mode === 'pr' ? await requirePullRequests(context, branch) : local;
  await requireIdentity(context.repository);
  if (land) await requireOwner(context);
  await site.agentFor('worker');
  if (config.attempts > 1) await site.agentFor('last_attempt');
  if (config.review) await site.agentFor(reviewerRole(config));

  const unseen = uncommitted.filter((path) => path !== CONFIG_FILE);
  if (unseen.length > 0)
    context.session.say(
      `Workers will not see your uncommitted changes to ${count(unseen.length, 'path')} (${unseen.slice(0, 5).join(', ')}${unseen.length > 5 ? ', …' : ''}). They stay as they are.`,
    );
  await runBaseline(site, commit);
  checked.set(site, { branch, commit });
  return { branch, commit };
}
