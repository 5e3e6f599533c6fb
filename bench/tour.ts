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
  ...['talk history', 'knowledge export', 'hook start'],
];

export async function reads(call: Call, known: { delivered: string; milestone: string }) {
  for (const name of PLAIN_READS) await call(name);
  for (const name of ['work show', 'show', 'proof']) await call(name, { id: known.delivered });
  await call('milestone show', { id: known.milestone });
  // Each word is in about a tenth of the units.
  await call('search', { query: ['invoices', 'importer'] });
}

const why = 'It is what callers expect.';
const text = () => `Exports keep the order of their rows (${randomUUID()})`;

/** What only the dashboard can call without a terminal: its views, and the owner's acts. */
export async function asOwner(call: Call) {
  await call('watch board', { status: 'next' });
  for (const view of ['graph', 'timeline', 'spend', 'output']) await call(`watch ${view}`);
  await call('answer', { id: (await call('ask', { question: text() })).id, answer: why });
  await call('approve', { ids: [(await call('work propose', { outcome: text() })).id] });
  await call('reject', { id: (await call('work propose', { outcome: text() })).id, why });
  await call('outcome set', { statement: text() });
}

/** Each kind of record from its start to its end. */
export async function writes(call: Call) {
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
  await call('work release', { id, why });
  await call('work start', { id });
  const { undo } = await call('work report', { id, text: text() });
  await call('undo', { event: undo.replace('muster undo ', '') });
  const link = await call('artifact add', { source: `https://example.com/${randomUUID()}`, for: id });
  await call('artifact open', { id: link.id });
  const runbook = await call('runbook add', { name: text(), stage: ['Draft', 'Check'] });
  await call('runbook start', { id: runbook.id, for: id });
  await call('runbook advance', { unit: id });
  for (const criterion of ['c1', 'c2']) await call('work cover', { id, criterion, why });
  await call('work done', { id, report: text() });

  await call('work decline', await call('work propose', { outcome: text() }).then(({ id }) => ({ id, why })));
  await call('milestone cover', { id: milestone.id, criterion: 'c1', why });
  const name = `notes-${randomUUID()}`;
  await call('doc set', { name, text: text() });
  for (const verb of ['show', 'retire']) await call(`doc ${verb}`, { name });
  const lesson = await call('knowledge add', { summary: text(), cite: [id] });
  await call('knowledge set', { id: lesson.id, summary: text() });
  for (const verb of ['accept', 'show', 'retire']) await call(`knowledge ${verb}`, { id: lesson.id });
  const brief = await call('intake', { brief: text() });
  await call('brief show', { id: brief.id });
  await call('brief drop', { id: brief.id, why });
  await call('objective show', { id: objective.id });
  await call('runbook show', { id: runbook.id });
  const made = {
    work: await call('work add', { outcome: text() }),
    decision: await call('decision add', { text: text(), why }),
    convention: await call('convention add', { text: text() }),
    ...{ runbook, milestone, objective },
  };
  for (const [noun, { id }] of Object.entries(made)) await call(`${noun} retire`, { id, why });
}
