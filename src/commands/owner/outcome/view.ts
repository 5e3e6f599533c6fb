import { describeWriter } from '../../../domain/kind.ts';
import {
  describeOutcomeProgress,
  type Measurement,
  OUTCOME,
  outcomeOf,
  progressOf,
} from '../../../domain/owner/outcome/model.ts';
import { counts } from '../../../ledger/event.ts';
import type { Reader } from '../../../ledger/reader.ts';
import { recentEvents } from '../versions.ts';

const MOST_SHOWN = 10;

export function outcomeView(state: Reader) {
  const outcome = outcomeOf(state);
  const { statement, version, measure, written, spend } = outcome;
  const entries = recentEvents(OUTCOME.prefix, state);
  return {
    ...{ statement, version, measure, spend },
    writer: written && describeWriter(written),
    at: written?.at,
    progress: { ...progressOf(outcome), text: describeOutcomeProgress(outcome) },
    /** By the present command, oldest first. */
    measurements: entries
      .filter((entry) => entry.event.type === 'outcome.measured' && counts(entry))
      .map(({ event }) => ({ ...(event.data as unknown as Measurement), at: event.at }))
      .filter(({ command }) => command === measure?.command)
      .map(({ at, version, commit, value, fault }) => ({ at, version, commit, value, fault })),
    /** Edits from another clone that came too late. */
    lostEdits: entries
      .filter(({ event, standing }) => event.type === 'outcome.set' && standing === 'clash')
      .map(({ id, event }) => ({ event: id, statement: String(event.data.statement) })),
  };
}

export function showOutcome(view: ReturnType<typeof outcomeView>) {
  const { statement, version, writer, at, measure, progress, measurements, lostEdits } = view;
  if (!statement) return 'No outcome is set. The owner sets one with: muster outcome set --help';
  const values = measurements.slice(-MOST_SHOWN).map(({ value }) => value ?? 'unavailable');
  return [
    statement,
    `  Version ${version}, by ${writer} at ${at}`,
    measure && `  Measure: ${measure.command} (${measure.direction} to ${measure.target})`,
    `  Progress: ${progress.text}`,
    values.length > 1 && `  Last values: ${values.join(', ')}`,
    ...lostEdits.map(({ event, statement }) => `  Lost to another clone's edit (${event}): ${statement}`),
    measure && progress.state !== 'measured' && 'Next: muster outcome measure',
  ]
    .filter(Boolean)
    .join('\n');
}
