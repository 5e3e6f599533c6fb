import { prefixOf } from '../../domain/kind.ts';
import { roundsIn } from '../../domain/proof/views.ts';
import { UNIT, UNITS, type Unit } from '../../domain/work/model.ts';
import { describeDuration } from '../../kernel/spend.ts';
import type { Reader } from '../../ledger/reader.ts';
import { defineCommand } from '../command.ts';
import { recentEvents } from '../owner/versions.ts';
import { callsOf, latestFlag, spendersIn, titleOf } from './spenders.ts';

/** Work that follows a longer silence than this is another run. */
const PAUSE_MS = 10 * 60_000;

interface Span {
  id: string;
  /** An agent's role, or `gate`, `refused` or `running`. */
  kind: string;
  from: number;
  to: number;
}

function spansOf(id: string, state: Reader): Span[] {
  const history = recentEvents(id, state);
  const calls = callsOf(history).map(({ role, from, spend }) => ({ id, kind: role, from, to: from + spend.ms }));
  const unit = prefixOf(id) === UNIT.prefix && state.get<Unit>(id);
  if (!unit) return calls;
  // A receipt says how long its command took, not when it began, so a round is drawn as ending when it was recorded.
  const rounds = roundsIn(history).map(({ at, receipts, findings }) => {
    const ms = receipts.reduce((sum, { durationMs, reused }) => sum + (reused ? 0 : durationMs), 0);
    return { id, kind: findings.length > 0 ? 'refused' : 'gate', from: Date.parse(at) - ms, to: Date.parse(at) };
  });
  const begun = unit.claim && unit.openAttempt && history.findLast(({ event }) => event.type === 'attempt.started');
  const running = begun ? [{ id, kind: 'running', from: Date.parse(begun.event.at), to: Date.now() }] : [];
  return [...rounds, ...calls, ...running];
}

function runsOf(spans: Span[]) {
  const runs: { from: number; to: number; spans: Span[] }[] = [];
  for (const span of spans.filter(({ from }) => Number.isFinite(from)).sort((a, b) => a.from - b.from)) {
    const last = runs.at(-1);
    if (last && span.from - last.to < PAUSE_MS) {
      last.spans.push(span);
      last.to = Math.max(last.to, span.to);
    } else runs.push({ from: span.from, to: span.to, spans: [span] });
  }
  return runs.reverse();
}

export default defineCommand({
  input: { limit: latestFlag },
  async run({ limit }, context) {
    const state = await context.read();
    const active = state.tagged(UNITS.withStatus('active'), { limit });
    const ids = [...new Set([...active, ...spendersIn(state, limit).items].map(({ id }) => id))];
    const runs = runsOf(ids.flatMap((id) => spansOf(id, state))).map(({ from, to, spans }) => ({
      ...{ from, to },
      rows: [...new Set(spans.map(({ id }) => id))].map((id) => ({
        id,
        title: titleOf(id, state),
        spans: spans.filter((span) => span.id === id),
      })),
    }));
    return { runs };
  },
  show: ({ runs }) =>
    runs
      .flatMap(({ from, to, rows }) => [
        `${new Date(from).toISOString()}, for ${describeDuration(to - from)}`,
        ...rows.map(
          ({ id, title, spans }) =>
            `  ${id}  ${title}: ${spans.map((span) => `${span.kind} ${describeDuration(span.to - span.from)}`).join(', ')}`,
        ),
      ])
      .join('\n') || 'No agent has run yet.',
});
