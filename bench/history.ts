// Writes the ledger of a project that has been worked on for a long time. The lines are sealed and signed as commands
// would, but not judged, which is far quicker; the first read judges them.
import { appendFileSync } from 'node:fs';
import { deliveryApproved, landingBegan, unitDelivered } from '../src/domain/delivery/events.ts';
import { projectOf } from '../src/domain/project/model.ts';
import { gateRan, unitProven } from '../src/domain/proof/events.ts';
import type { Finding } from '../src/domain/proof/finding.ts';
import type { Receipt } from '../src/domain/proof/receipt.ts';
import { milestoneAdded } from '../src/domain/records/goals/events.ts';
import { GUIDELINE_EVENTS } from '../src/domain/records/guidelines/events.ts';
import { CONVENTION, DECISION } from '../src/domain/records/guidelines/model.ts';
import { rules } from '../src/domain/rules.ts';
import { attemptEnded, attemptStarted, unitSpent } from '../src/domain/running/events.ts';
import { unitClaimed } from '../src/domain/work/claim-events.ts';
import { unitAdded, unitBlocked, unitReported, unitRetired } from '../src/domain/work/events.ts';
import type { Unit } from '../src/domain/work/model.ts';
import { termsOf } from '../src/domain/work/terms.ts';
import { keyFile, loadKey } from '../src/host/keys.ts';
import type { Environment } from '../src/host/workspace/places.ts';
import { sha256 } from '../src/kernel/digest.ts';
import { randomId } from '../src/kernel/ids.ts';
import { type Draft, FORMAT } from '../src/ledger/event.ts';
import { streamFile } from '../src/ledger/files.ts';
import { formatLine, seal } from '../src/ledger/line.ts';
import { signEvent, signValue } from '../src/ledger/signature.ts';
import { ledgerAt } from '../src/project/open-ledger.ts';

const VERBS = 'accepts rejects exports retries caches validates paginates logs sorts merges'.split(' ');
const PARTS = 'importer checkout scheduler search billing mailer gateway editor uploader'.split(' ');
const THINGS = 'invoices drafts webhooks sessions avatars refunds tags reports tokens exports comments'.split(' ');
const CONFIG = sha256('config');

const pick = (words: string[], n: number) => words[n % words.length];
export const sentence = (n: number) => `The ${pick(PARTS, n)} ${pick(VERBS, n)} ${pick(THINGS, n)} of kind ${n}`;
const madeUpCommit = (seed: string) => sha256(seed).slice(0, 40);

async function openStream(dir: string, env: Environment) {
  const ledger = ledgerAt(dir);
  const state = await ledger.read();
  const project = projectOf(state).identity as string;
  const seen = Object.fromEntries(state.heads().map(({ stream, seq }) => [stream, seq]));
  const place = {
    v: FORMAT,
    stream: 's-history',
    seq: 0,
    prev: null as string | null,
    clock: state.events.last().clock,
  };
  ledger.close();
  const keys = { muster: loadKey(keyFile(env, 'machine')), person: loadKey(keyFile(env, 'owner')), agent: undefined };
  const lines: string[] = [];
  return {
    write(by: keyof typeof keys, draft: Draft) {
      Object.assign(place, { seq: place.seq + 1, clock: place.clock + 1 });
      const unsigned = { ...place, at: new Date(place.clock).toISOString(), seen, by, actor: by, via: 'cli', ...draft };
      const key = keys[by];
      const event = seal(key ? signEvent(unsigned, key, project) : unsigned);
      place.prev = event.hash;
      lines.push(formatLine(event));
      return event;
    },
    sign: (receipt: Receipt) => ({
      ...receipt,
      machine: keys.muster.id,
      signature: signValue(keys.muster, 'receipt', project, receipt),
    }),
    flush: () => appendFileSync(streamFile(dir, place.stream), lines.splice(0).join('')),
  };
}

type Stream = Awaited<ReturnType<typeof openStream>>;

function deliver({ write, sign }: Stream, unit: Unit, refusedFirst: boolean) {
  const { id } = unit;
  const [claim, base, terms] = [randomId('c'), 'main', termsOf(unit)];
  const work = { parent: madeUpCommit(`before ${id}`), commit: madeUpCommit(id) };
  const tree = madeUpCommit(`tree ${id}`);
  const receipt = (step: Receipt['step'], command: string, passed: boolean, criterion?: string) =>
    sign({
      ...{ unit: id, criterion, step, command, commit: step === 'before' ? work.parent : work.commit, tree, passed },
      ...{ configDigest: CONFIG, exitCode: passed ? 0 : 1, readAs: 'tap', durationMs: 840, outputDigest: sha256(id) },
      tests: { passed: passed ? 12 : 0, failed: passed ? 0 : 1, skipped: 0 },
    });
  write('muster', unitClaimed(id, { claim, base, run: 'r-history', until: Date.now() }));
  for (const passed of refusedFirst ? [false, true] : [true]) {
    const spend = { usd: 0.31, tokens: 182_000, ms: 94_000, calls: 1, unpriced: 0 };
    const check = unit.criteria[0]?.commands[0]?.command as string;
    const receipts = [receipt('before', check, false, 'c1'), receipt('after', check, passed, 'c1')];
    const findings: Finding[] = passed
      ? []
      : [{ step: 'after', code: 'check-failed', remedy: 'repair', message: 'Its check fails.', advice: 'Mend it.' }];
    const verdict = { findings, receipts, reviewed: ['k-2'], exemptions: [], sweeping: false, notes: [] };
    write('muster', attemptStarted(id, { claim, agent: 'default', parent: work.parent }));
    write('muster', unitSpent(id, { role: 'worker', agent: 'default', spend, from: Date.now() - spend.ms }));
    write('muster', attemptEnded(id, { claim, ending: 'finished', work, summary: `Done: ${unit.outcome}.` }));
    write('muster', unitSpent(id, { role: 'reviewer', agent: 'default', spend, from: Date.now() - spend.ms }));
    write('muster', gateRan(id, { claim, ...work, terms, config: CONFIG, ...verdict }));
  }
  const proof = { criteria: ['k-1', 'k-2'], reviewed: ['k-2'], terms, config: CONFIG };
  write('muster', unitProven(id, { claim, commit: work.commit, receipts: [receipt('merge', 'npm test', true)] }));
  write('person', deliveryApproved(id, { terms, base, commit: work.commit }));
  write('muster', landingBegan(id, { base, ...work, tip: work.commit, tree, receipts: [] }));
  write('muster', unitDelivered(id, { base, ...work, tree, proof }));
}

/**
 * Of the units, 80% are delivered (a quarter of those at the second attempt), 15% wait, and the rest are active, blocked
 * or retired. That comes to about ten events a unit. Gives the id of a delivered unit and of a milestone.
 */
export async function writeHistory(dir: string, env: Environment, units: number) {
  const stream = await openStream(dir, env);
  const { write } = stream;
  const known = { delivered: '', milestone: '' };
  let previous = '';
  for (let n = 0; n < units; n++) {
    if (n % 50 === 0) {
      known.milestone = write('agent', milestoneAdded(randomId('m'), { outcome: sentence(n), criteria: [] })).subject;
      const kind = n % 250 === 0 ? CONVENTION : DECISION;
      const guideline = { text: sentence(n + 1), why: 'It is what callers expect.', confirmed: true as const };
      write('person', GUIDELINE_EVENTS[kind.noun].added(randomId(kind.prefix), guideline));
      stream.flush();
    }
    const id = randomId('w');
    const check = { kind: 'check' as const, command: `node --test test/${pick(PARTS, n)}-${n}.test.js` };
    const criteria = [
      { id: 'k-1', text: `${sentence(n)}, and says so in its log`, commands: [check] },
      { id: 'k-2', text: `An empty list of ${pick(THINGS, n)} gets a clear error`, commands: [] },
    ];
    const after = n % 3 === 1 ? [previous] : [];
    const added = write('agent', unitAdded(id, { outcome: sentence(n), criteria, after, milestone: known.milestone }));
    const share = n % 100;
    if (share < 80) {
      deliver(stream, rules.evolve(undefined, added) as Unit, n % 4 === 0);
      known.delivered = id;
    } else if (share >= 98) write('agent', unitRetired(id, { why: 'No longer wanted.' }));
    else if (share === 97) write('agent', unitBlocked(id, { on: 'decision', why: `Which limit for kind ${n}?` }));
    else if (share >= 95 && after.length === 0) {
      write('agent', unitClaimed(id, { claim: randomId('c') }));
      write('agent', unitReported(id, { text: 'The test is written and fails; the parser is next.' }));
    }
    previous = id;
  }
  stream.flush();
  return known;
}
