import { join } from 'node:path';
import { count, indent } from '../../kernel/text.ts';
import { logDir, strayFiles, streamFile } from '../../ledger/files.ts';
import { headOf } from '../../ledger/head.ts';
import { issueCodes } from '../../ledger/issues.ts';
import type { Reader } from '../../ledger/reader.ts';
import { tornLines } from '../../ledger/set-aside.ts';
import type { Restored } from '../../sync/restore.ts';
import { eventLine, eventView } from './event-view.ts';

const DAMAGE: Record<string, string> = {
  'not-json': 'is not JSON',
  'not-an-event': 'is not an event',
  'too-long': 'is longer than any event can be',
  'wrong-hash': 'was changed after it was written',
  'wrong-stream': 'belongs to another stream',
  'out-of-order': 'is out of order, or a repeat',
  'broken-chain': 'does not follow the event before it: one was changed, moved or removed',
  'clock-too-far': 'has a clock beyond any that a writer can reach',
};

export const damageOf = (state: Reader) =>
  state.damage().map(({ stream, line, code }) => ({ file: streamFile(state.dir, stream), line, code }));

const bounded = <Item>(items: Item[], limit: number) => ({ items: items.slice(0, limit), total: items.length });

export function examine(state: Reader, limit: number) {
  function judged(...standings: Parameters<Reader['withStanding']>[0][]) {
    const pages = standings.map((standing) => state.withStanding(standing, { limit }));
    const entries = pages.flatMap(({ items }) => items).sort((a, b) => b.position - a.position);
    return {
      items: entries.slice(0, limit).map((entry) => ({
        file: streamFile(state.dir, entry.event.stream),
        line: entry.line,
        ...eventView(entry, state),
      })),
      total: pages.reduce((sum, { total }) => sum + total, 0),
    };
  }
  return {
    head: headOf(state),
    events: state.length,
    streams: state.heads().length,
    issues: issueCodes(state),
    damage: bounded(damageOf(state), limit),
    refused: judged('refused'),
    unknown: judged('unknown'),
    clashes: judged('clash', 'prevailed'),
    torn: bounded(tornLines(state.dir), limit),
    stray: bounded(
      strayFiles(state.dir).map((name) => join(logDir(state.dir), name)),
      limit,
    ),
  };
}

type Damage = ReturnType<typeof damageOf>[number];

interface Diagnosis extends ReturnType<typeof examine> {
  anchor?: { expected: string; events?: number };
  restored: (Restored & { damage: Damage[] })[];
}

const damageLine = ({ file, line, code }: Damage) => `${file}:${line} ${DAMAGE[code]} (${code})`;

function section<Item>(
  title: string,
  { items, total }: { items: Item[]; total: number },
  line: (item: Item) => string,
) {
  const rest =
    total > items.length ? [`${total - items.length} more: muster doctor --limit ${Math.min(total, 1e6)}`] : [];
  return total === 0 ? [] : [`${title} (${total}):`, indent([...items.map(line), ...rest].join('\n'))];
}

const restoredLines = ({ file, fromCopy, keptIn, displaced, damage }: Diagnosis['restored'][number]) => [
  fromCopy ? `Restored ${file} from the last sync.` : `Took the lines that held no event out of ${file}.`,
  ...damage.map((line) => indent(`Was: ${damageLine(line)}`)),
  ...(keptIn ? [indent(`The file as it was: ${keptIn}`)] : []),
  ...(displaced.length > 0
    ? [
        indent(
          `${count(displaced.length, 'event')} in it contradicted the stream and no longer count; if they were honest, give their commands again: ${displaced.slice(0, 20).join(', ')}`,
        ),
      ]
    : []),
];

function anchorLine({ expected, events }: NonNullable<Diagnosis['anchor']>) {
  return events === undefined
    ? `The head ${expected} was not found: its events were changed, removed or reordered, or this clone has not received them yet (muster sync).`
    : `The head ${expected} holds: ${count(events, 'event')}, all unchanged.`;
}

export function showDiagnosis(diagnosis: Diagnosis) {
  const { head, events, streams, damage, anchor } = diagnosis;
  const placed = (item: Diagnosis['refused']['items'][number]) =>
    `${item.file}:${item.line}\n${indent(eventLine(item))}`;
  return [
    ...diagnosis.restored.flatMap(restoredLines),
    ...section('Lines that broke a rule, and count for nothing', diagnosis.refused, placed),
    ...section('Events that this version does not know; they are kept and synced', diagnosis.unknown, placed),
    ...section('Clashes', diagnosis.clashes, (item) => eventLine(item)),
    ...section(
      'Torn ends of streams, set aside',
      diagnosis.torn,
      ({ file, line, keptIn }) => `${file}:${line} is now in ${keptIn}`,
    ),
    ...section('Files passed over, since no stream has such a name', diagnosis.stray, String),
    ...section('Damage that no synced copy mends', damage, damageLine),
    ...(damage.total > 0
      ? ['The rest is readable. To move out unsynced lines that hold no event: muster doctor --set-aside']
      : []),
    `${count(events, 'event')} in ${count(streams, 'stream')}, ${damage.total > 0 ? 'with damage' : 'no damage'}. Head: ${head}`,
    ...(anchor ? [anchorLine(anchor)] : []),
  ].join('\n');
}
