// Writes test/fixtures/ledger-1 anew.
// Usage: npx tsx test/support/ledger-fixture.ts
// Only until the first release: from then on that ledger stays as it is, and a new format gets a folder of its own.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { machineEnrolled, ownerFounded, projectStarted } from '../../src/domain/project/events.ts';
import { unitFinished } from '../../src/domain/work/claim-events.ts';
import { criterionCovered } from '../../src/domain/work/criteria-events.ts';
import { unitBlocked, unitRetired } from '../../src/domain/work/events.ts';
import { statusOf, UNITS, type Unit } from '../../src/domain/work/model.ts';
import { headOf } from '../../src/ledger/head.ts';
import { benchAt, undoOf } from './ledger-bench.ts';
import { addUnit, deliverUnit, proveUnit } from './ledger-units.ts';

const scratch = mkdtempSync(join(tmpdir(), 'muster-fixture-'));
const [here, there] = ['here', 'there'].map((name) => benchAt(join(scratch, name), join(scratch, 'keys')));

// The machine is enrolled by hand, or it would be named after this host.
await here.agent(projectStarted('project', { identity: 'p-fixture', name: 'fixture', base: 'main' }));
await here.owner([
  ownerFounded('project', { key: here.key('owner').id, name: 'owner' }),
  machineEnrolled('project', { key: here.key('machine').id, name: 'laptop' }),
]);
const delivered = await addUnit(here, { outcome: 'Slugs drop accents: é, 日本語, \u2028 and 🙂' });
await proveUnit(here, await addUnit(here, { outcome: 'Waits for approval' }));
const research = await addUnit(here, { outcome: 'Research', criteria: [{ id: 'k-1', text: 'Read up', commands: [] }] });
const retirement = await here.agent(unitRetired(research, { why: 'By mistake' }));
await here.agent(undoOf(retirement));
await here.agent([
  criterionCovered(research, { criterion: 'k-1', why: 'Read it' }),
  unitFinished(research, { report: 'Found out' }),
]);
await addUnit(here, { outcome: 'Comes after', after: [delivered] });
there.pull(here);
await deliverUnit(here, delivered);
await there.agent(unitBlocked(delivered, { on: 'external', why: 'Too late' }));
here.pull(there);

const state = await here.read();
const target = join(import.meta.dirname, '../fixtures/ledger-1');
rmSync(target, { recursive: true, force: true });
for (const name of ['log', 'pins.json']) cpSync(join(here.dir, name), join(target, name), { recursive: true });
const expected = {
  head: headOf(state),
  events: state.length,
  units: Object.fromEntries(state.list<Unit>(UNITS.all).map((unit) => [unit.id, statusOf(unit)])),
};
writeFileSync(join(target, 'expected.json'), `${JSON.stringify(expected, null, 2)}\n`);
rmSync(scratch, { recursive: true });
