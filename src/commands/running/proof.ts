import { describeWriter } from '../../domain/kind.ts';
import { isFromEnrolled, projectOf } from '../../domain/project/model.ts';
import { describeFinding } from '../../domain/proof/finding.ts';
import { describeReceipt, type Round, roundsIn } from '../../domain/proof/views.ts';
import { describeProgress } from '../../domain/work/coverage.ts';
import { statusOf, UNITS, type Unit } from '../../domain/work/model.ts';
import { criterionView } from '../../domain/work/views.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { indent } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { Context } from '../../project/context.ts';
import { defineCommand } from '../command.ts';
import { flag, optionalText } from '../inputs.ts';
import { isBriefId, unitsNamed } from './units-named.ts';

const RECENT = 10;
const MOST_DIFF_BYTES = 2 * 1024 * 1024;

async function diffOf({ done, work }: Unit, { repository }: Context) {
  const { patchBetween } = await import('../../host/git/diff.ts');
  const { parent, commit } = done?.commit ? done : (work ?? {});
  if (!parent || !commit) return undefined;
  return patchBetween(repository, parent, commit, { maxBytes: MOST_DIFF_BYTES }).catch((error) => {
    if (error instanceof Refusal) return `Commit ${commit} is not in this clone.`;
    throw error;
  });
}

export function proofOf(unit: Unit, state: Reader) {
  const { id, outcome, approval, done, proof, request } = unit;
  const rounds = roundsIn(state.history(id));
  return {
    ...{ id, outcome, status: statusOf(unit), progress: describeProgress(unit), approval, done, request },
    criteria: unit.criteria.map((criterion) => criterionView(unit, criterion)),
    receipts: rounds.flatMap(({ receipts }) => receipts),
    rounds: rounds.map(({ receipts, ...round }) => ({ ...round, receiptCount: receipts.length })),
    exemptions: proof?.exemptions ?? [],
    notes: proof?.notes ?? [],
    enrolledMachine: proof && isFromEnrolled(projectOf(state), proof),
  };
}

const TITLES: Record<Round['kind'], string> = { gate: 'Gate', merge: 'Merged tree', delivery: 'Tree for delivery' };

function showProof(unit: ReturnType<typeof proofOf> & { diff?: string | undefined }) {
  const { approval, done, request } = unit;
  const receipts = [...unit.receipts];
  const rounds = unit.rounds.flatMap(({ kind, commit, findings, receiptCount }) => {
    const own = receipts.splice(0, receiptCount);
    const refused = findings.length > 0;
    // A delivery's receipts say all that the queue's did.
    if (kind === 'merge' && !refused && unit.rounds.at(-1)?.kind === 'delivery') return [];
    const lines = refused
      ? findings.map((finding) => describeFinding({ ...finding, output: undefined }))
      : own.map(describeReceipt);
    return `${TITLES[kind]}${kind === 'gate' ? ` on ${commit.slice(0, 7)}` : ''}: ${refused ? 'refused' : 'passed'}\n${indent(lines.join('\n'))}`;
  });
  const details = [
    ...unit.criteria.map(({ line }) => line),
    ...(rounds.length > 0 ? rounds : ['No check has been run for it.']),
    ...unit.exemptions.map(({ path, step }) => `Exempted from ${step}: ${path}`),
    ...unit.notes,
    unit.enrolledMachine === false && 'The machine that ran the gate is not one that the owner has enrolled.',
    request && `It asks to change ${request.paths.join(', ')}: ${request.why}`,
    approval && `Approved${approval.commit ? '' : ' ahead'} by ${describeWriter(approval)} at ${approval.at}`,
    done?.commit &&
      `On ${done.base} as ${done.commit.slice(0, 7)}${done.byHand ? ', put there by hand' : ''}. These checks passed on tree ${done.tree?.slice(0, 7)}.`,
  ];
  return [
    `${unit.id}  ${unit.status}  ${unit.outcome} (${unit.progress})`,
    indent(details.filter(Boolean).join('\n')),
    unit.diff,
  ]
    .filter(Boolean)
    .join('\n');
}

export default defineCommand({
  input: {
    id: optionalText(`A unit or a brief. With none, the last ${RECENT} units that are proven or done.`),
    diff: flag('Show the change too.'),
    html: flag('Give one self-contained page for a reviewer instead.'),
    out: optionalText('Write that page to this file.'),
  },
  positionals: ['id'],
  help: `Example:
  muster proof b-7k2m --html --out proof.html`,
  async run({ id, diff, html, out }, context) {
    const state = await context.read();
    const recent = () =>
      (['proven', 'done'] as const)
        .flatMap((status) => state.list<Unit>(UNITS.withStatus(status), { limit: RECENT, reverse: true }))
        .slice(0, RECENT);
    const named = id ? unitsNamed([id], state) : recent().sort((a, b) => (a.order < b.order ? -1 : 1));
    const proofs = await Promise.all(
      named.map(async (unit) => ({ ...proofOf(unit, state), diff: diff ? await diffOf(unit, context) : undefined })),
    );
    if (html || out) return (await import('../verdict/proof-page.ts')).givePage(context, proofs, { id, out });
    return id && !isBriefId(id) && proofs[0] ? proofs[0] : { units: proofs };
  },
  show(data) {
    if ('file' in data) return `Wrote ${data.file}.`;
    if ('html' in data) return data.html;
    return 'units' in data
      ? data.units.map(showProof).join('\n\n') || 'Nothing is proven yet. To begin: muster go "<what you want>"'
      : showProof(data);
  },
});
