import { randomUUID } from 'node:crypto';
import type { Input } from './callers.ts';

/** Gives the command's `data`. */
export type Call = (name: string, input?: Input) => Promise<{ id: string; undo: string }>;

export const EVERYDAY_READS = ['work show', 'work list', 'context', 'status', 'search', 'log', 'inbox'];

const PLAIN_READS = [
  ...[
    'work list',
    'context',
    'status',
    'log',
    'inbox',
    'projects',
    'store size',
    'owner',
    'outcome',
    'trust',
    'orient',
  ],
  ...['brief', 'decision', 'convention', 'objective', 'milestone', 'runbook', 'artifact', 'knowledge', 'doc'].map(
    (noun) => `${noun} list`,
  ),
  'talk history',
];

export async function reads(call: Call, known: { delivered: string; milestone: string }) {
  for (const name of PLAIN_READS) await call(name);
  for (const name of ['work show', 'show', 'proof']) await call(name, { id: known.delivered });
  await call('milestone show', { id: known.milestone });
  // Each word is in about a tenth of the units.
  await call('search', { query: ['invoices', 'importer'] });
}

export async function dashboardReads(call: Call) {
  await call('watch board', { status: 'next' });
  for (const view of ['graph', 'timeline', 'spend', 'output']) await call(`watch ${view}`);
}

/** Each kind of record from its start to its end. */
export async function writes(call: Call) {
  const why = 'It is what callers expect.';
  const text = () => `Exports keep the order of their rows (${randomUUID()})`;
  const objective = await call('objective add', { outcome: text() });
  const milestone = await call('milestone add', { outcome: text(), for: objective.id });
  await call('milestone criteria add', { id: milestone.id, text: text() });

  const { id } = await call('work add', { outcome: text(), criteria: [text()] });
  await call('work link', { id, for: milestone.id });
  await call('work criteria add', { id, text: text() });
  await call('work criteria set', { id, criterion: 'c2', text: text() });
  await call('work block', { id, on: 'external', why });
  await call('work unblock', { id });
  await call('work start', { id });
  const { undo } = await call('work report', { id, text: text() });
  await call('undo', { event: undo.replace('muster undo ', '') });
  await call('artifact add', { source: `https://example.com/${randomUUID()}`, for: id });
  const runbook = await call('runbook add', { name: text(), stage: ['Draft', 'Check'] });
  await call('runbook start', { id: runbook.id, for: id });
  await call('runbook advance', { unit: id });
  for (const criterion of ['c1', 'c2']) await call('work cover', { id, criterion, why });
  await call('work done', { id, report: text() });

  await call('work decline', await call('work propose', { outcome: text() }).then(({ id }) => ({ id, why })));
  await call('milestone cover', { id: milestone.id, criterion: 'c1', why });
  await call('doc set', { name: `notes-${randomUUID()}`, text: text() });
  const made = {
    work: await call('work add', { outcome: text() }),
    decision: await call('decision add', { text: text(), why }),
    convention: await call('convention add', { text: text() }),
    ...{ runbook, milestone, objective },
  };
  for (const [noun, { id }] of Object.entries(made)) await call(`${noun} retire`, { id, why });
}
