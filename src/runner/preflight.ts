import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE } from '../host/config/load.ts';
import { inspectCheckout, requireIdentity } from '../host/git/checkout.ts';
import { isGlob } from '../host/git/paths.ts';
import { Refusal } from '../kernel/refusal.ts';
import { count, indent, shellWord } from '../kernel/text.ts';
import { requireOwner } from '../project/owner-key.ts';
import type { Site } from '../site/site.ts';
import { requireScript } from './agent-script.ts';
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
  const roles = ['worker', config.attempts > 1 && 'last_attempt', config.review && reviewerRole(config)] as const;
  for (const role of roles)
    if (role) await requireScript(site, (await site.agentFor(role)).profile, commit, uncommitted);

  const unseen = uncommitted.filter((path) => path !== CONFIG_FILE);
  if (unseen.length > 0)
    context.session.say(
      `Workers will not see your uncommitted changes to ${count(unseen.length, 'path')} (${unseen.slice(0, 5).join(', ')}${unseen.length > 5 ? ', …' : ''}). They stay as they are.`,
    );
  for (const path of config.copy)
    if (!isGlob(path) && !existsSync(join(context.repository.root, path)))
      context.session.say(`\`copy\` in ${CONFIG_FILE} names ${path}, which this checkout does not have.`);
  await runBaseline(site, commit);
  checked.set(site, { branch, commit });
  return { branch, commit };
}
