import { deliveryApproved, landingBegan, unitDelivered } from '../../src/domain/delivery/events.ts';
import { projectOf } from '../../src/domain/project/model.ts';
import { gateRan, unitProven } from '../../src/domain/proof/events.ts';
import { gateCommandsOf } from '../../src/domain/proof/gate-commands.ts';
import { attemptEnded, attemptStarted } from '../../src/domain/running/events.ts';
import { unitClaimed } from '../../src/domain/work/claim-events.ts';
import { unitAdded } from '../../src/domain/work/events.ts';
import { termsOf } from '../../src/domain/work/terms.ts';
import { sha256 } from '../../src/kernel/digest.ts';
import { randomId } from '../../src/kernel/ids.ts';
import { signValue } from '../../src/ledger/signature.ts';
import type { Bench } from './ledger-bench.ts';

const CONFIG_DIGEST = sha256('config');
/** Shaped like a commit, though no repository holds it. */
const madeUpCommit = (seed: string) => sha256(seed).slice(0, 40);

/** Adds a unit with one criterion, `k-1`, that has a check. Gives its id. */
export async function addUnit(bench: Bench, data: object = {}) {
  const id = randomId('w');
  const criteria = [{ id: 'k-1', text: 'It works', commands: [{ kind: 'check' as const, command: 'npm test' }] }];
  await bench.agent(unitAdded(id, { outcome: 'A unit', criteria, ...data }));
  return id;
}

/** Claims it for a run, and gives the claim. */
export async function claimUnit(bench: Bench, id: string) {
  const claim = randomId('c');
  await bench.machine(unitClaimed(id, { claim, base: 'main', run: 'r-bench', until: Date.now() + 60_000 }));
  return claim;
}

/** One attempt that passes the gate and the merge queue. */
export async function proveUnit(
  bench: Bench,
  id: string,
  { claim = '', agent = 'default', definition = 'any', work: real = {} } = {},
) {
  claim ||= await claimUnit(bench, id);
  const unit = await bench.get(id);
  const work = { parent: madeUpCommit(`before ${claim}`), commit: madeUpCommit(claim), ...real };
  const [key, project] = [bench.key('machine'), projectOf(await bench.read()).identity as string];
  const receipts = gateCommandsOf(unit).flatMap(({ criterion, shownAs }) =>
    (['before', 'after'] as const).map((step) => {
      const passed = step === 'after';
      const receipt = {
        ...{ unit: id, criterion, step, command: shownAs, commit: passed ? work.commit : work.parent },
        ...{ tree: madeUpCommit(step), configDigest: CONFIG_DIGEST, exitCode: passed ? 0 : 1, passed },
        ...{ readAs: 'exit-code', durationMs: 1, outputDigest: sha256('') },
      };
      return { ...receipt, machine: key.id, signature: signValue(key, 'receipt', project, receipt) };
    }),
  );
  const verdict = { findings: [], reviewed: [], exemptions: [], sweeping: false, notes: [] };
  return bench.machine([
    attemptStarted(id, { claim, agent, definition, parent: work.parent }),
    attemptEnded(id, { claim, ending: 'finished', work }),
    gateRan(id, { claim, ...work, terms: termsOf(unit), config: CONFIG_DIGEST, receipts, ...verdict }),
    unitProven(id, { claim, commit: work.commit, receipts: [] }),
  ]);
}

/** Proves it if need be, has the owner approve it unless `approve` is false, and delivers it. */
export async function deliverUnit(bench: Bench, id: string, { approve = true, tree: real = '' } = {}) {
  if (!(await bench.get(id)).provenOrder) await proveUnit(bench, id);
  const { criteria, reviewed, terms, config, parent, commit } = (await bench.get(id)).proof;
  const [base, tree] = ['main', real || madeUpCommit(`tree ${commit}`)];
  if (approve) await bench.owner(deliveryApproved(id, { terms, base, commit }));
  await bench.machine(landingBegan(id, { base, parent, commit, tip: commit, tree, receipts: [] }));
  return bench.machine(unitDelivered(id, { base, parent, commit, tree, proof: { criteria, reviewed, terms, config } }));
}
