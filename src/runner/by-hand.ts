import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { find } from '../domain/kind.ts';
import { unitProven } from '../domain/proof/events.ts';
import { describeFinding, type Finding } from '../domain/proof/finding.ts';
import { UNIT, type Unit, type Work } from '../domain/work/model.ts';
import { CONFIG_FILE } from '../host/config/load.ts';
import { uncommittedPaths } from '../host/git/checkout.ts';
import { changesBetween } from '../host/git/diff.ts';
import { commitTree, isAncestor, isOn, mergeBase, readBlob, resolveCommit } from '../host/git/objects.ts';
import { overlayTree } from '../host/git/trees.ts';
import { Refusal } from '../kernel/refusal.ts';
import { indent, shellWord } from '../kernel/text.ts';
import type { Context } from '../project/context.ts';
import { keepCommit } from '../site/saved-work.ts';
import type { Site } from '../site/site.ts';
import { deliver } from './delivery/deliver.ts';
import { candidateOf, signReceipts } from './gate-terms.ts';
import { judge, recordOf } from './judgement.ts';
import { headOfBase } from './merging/lane.ts';
import { mergeBatch } from './merging/queue.ts';
import { requirePullRequests } from './pull-request/upstream.ts';
import { reportOn } from './report.ts';
import { openWorks, type Works } from './works.ts';

/** `muster init` leaves its file uncommitted, and committing that very file changes nothing about the gate. */
async function besideConfig({ repository }: Context, { parent, commit }: Work) {
  const added = (await changesBetween(repository, parent, commit)).some(
    ({ path, status }) => path === CONFIG_FILE && status === 'added',
  );
  const file = join(repository.root, CONFIG_FILE);
  if (!added || !existsSync(file) || (await readBlob(repository, commit, CONFIG_FILE)) !== readFileSync(file, 'utf8'))
    return parent;
  const tree = await overlayTree(repository, { onto: parent, from: commit, paths: [CONFIG_FILE] });
  return commitTree(repository, { tree, parent, message: `Add ${CONFIG_FILE}` });
}

/** The caller's committed change: from where they started, or from the base's commit that they have since caught up with. */
export async function committedWork(context: Context, { id, claim, base = '' }: Unit) {
  const { repository, location } = context;
  const commit = await resolveCommit(location.here, 'HEAD');
  const from = claim?.from;
  if (!commit || !from || commit === from)
    throw new Refusal(
      'nothing-committed',
      `Nothing has been committed here since ${id} was started, and the gate judges only commits.`,
      [`git add -A && git commit -m "<what changed>" && muster work done ${id}`],
    );
  const config = await context.config();
  if (config.delivery.mode === 'pr') await requirePullRequests(context, base);
  const head = await headOfBase({ context, config }, base);
  const fork = await mergeBase(repository, commit, head);
  const onBase = fork === commit;
  const builtOnStart = await isOn(repository, from, commit);
  const caughtUp = fork && !onBase && (!builtOnStart || (await isAncestor(repository, from, fork)));
  if (!caughtUp && !builtOnStart)
    throw new Refusal(
      'wrong-branch',
      `This checkout is not built on ${from.slice(0, 7)}, where ${id} was started. Go to the branch that holds the work.`,
      ['git branch'],
    );
  const parent = await besideConfig(context, { parent: caughtUp ? fork : from, commit });
  return { work: { parent, commit }, head, onBase };
}

const refusalFor = ({ id }: Unit, findings: Finding[]) => {
  const exemptable = findings.every(({ remedy }) => remedy === 'exemptable')
    ? findings.flatMap(({ paths }) => paths ?? [])
    : [];
  return new Refusal('gate-refused', `The gate refused ${id}:\n${indent(findings.map(describeFinding).join('\n'))}`, [
    `git commit -a && muster work done ${id}`,
    ...(exemptable.length > 0 ? [`muster work allow ${id} ${exemptable.map(shellWord).join(' ')}`] : []),
  ]);
};

/** Work that its author has put on the base has no queue to go through; it must pass where the base now stands. */
async function proveInPlace({ context, gate }: Works, unit: Unit, work: Work, head: string) {
  const { findings, receipts } = await gate.judgeMerged({
    base: head === work.commit ? work.parent : head,
    commit: head,
    members: [candidateOf(unit, work, context)],
    check: [unit.id],
  });
  if (findings.length > 0) throw refusalFor(unit, findings);
  await context.record((state) => [
    unitProven(unit.id, {
      claim: unit.claim?.id ?? '',
      commit: work.commit,
      receipts: signReceipts(receipts, context, state),
    }),
  ]);
}

/** The same gate, queue and delivery, for work by an agent or person that Muster did not launch. */
export async function finishByHand(
  site: Site,
  unit: Unit,
  { work, head, onBase }: Awaited<ReturnType<typeof committedWork>>,
) {
  const { context, signal } = site;
  const works = openWorks(site, [unit.id]);
  const lane = { brief: unit.brief, base: unit.base ?? '' };
  const unseen = (await uncommittedPaths(context.location.here, 'normal')).filter((path) => path !== CONFIG_FILE);
  if (unseen.length > 0) context.session.say(`Not committed, and so not judged: ${unseen.slice(0, 10).join(', ')}`);

  await Promise.all([
    keepCommit(context.repository, unit.id, work.commit),
    keepCommit(context.repository, unit.id, work.parent),
  ]);
  const judgement = await judge(works, unit, work, [], signal);
  await context.record((state) => [recordOf(works, unit, work, judgement, state)]);
  if (judgement.findings.length > 0) throw refusalFor(unit, judgement.findings);

  await (onBase ? proveInPlace(works, unit, work, head) : mergeBatch(works, lane, [unit.id]));
  const { provenOrder, findings = [] } = find(await context.read(), UNIT, unit.id);
  if (!provenOrder) throw refusalFor(unit, findings);
  await deliver(works, lane, [unit.id]);
  return reportOn(works);
}
