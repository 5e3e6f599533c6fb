import { briefPlanned, briefScored } from '../../src/domain/briefs/plan-events.ts';
import { sumOf } from '../../src/domain/briefs/score.ts';
import { briefAdded } from '../../src/domain/briefs/text-events.ts';
import type { Profile } from '../../src/domain/owner/trust/model.ts';
import { randomId } from '../../src/kernel/ids.ts';
import { identityOf } from '../../src/runner/trust.ts';
import { commandsOn } from './command-bench.ts';
import { type Bench, emptyBench, found } from './ledger-bench.ts';
import { addUnit, deliverUnit, proveUnit } from './ledger-units.ts';
import { git, writeFiles } from './scratch.ts';

export const BUILDER = identityOf({ name: 'command', agent: { command: 'true' } });

/** A ledger with an owner, whose config names BUILDER, and ways to bring about what the owner is asked. */
export async function ownedProject(bench: Bench = emptyBench()) {
  git(bench.root, 'init', '-q', '--template=');
  writeFiles(bench.root, { 'muster.yaml': 'agent: { command: "true" }\n' });
  await found(bench);

  async function proven({ name, definition }: Profile = BUILDER, data = {}) {
    const id = await addUnit(bench, data);
    await proveUnit(bench, id, { agent: name, definition });
    return id;
  }
  async function win(profile?: Profile, data = {}) {
    const id = await proven(profile, data);
    await deliverUnit(bench, id);
    return id;
  }
  /** A brief whose plan misses what it asks for. */
  async function halted(text = 'Export to CSV') {
    const id = randomId('b');
    await bench.agent(briefAdded(id, { title: text, text }));
    const units = [await addUnit(bench, { brief: id })];
    const plan = {
      ...{ number: 1, basis: 1, commit: 'a'.repeat(40), units, requirements: [{ id: 'r1', quote: text, units }] },
      ...{ nonGoals: [], assumptions: [], skippedLayers: [], integrations: [] },
    };
    await bench.machine(briefPlanned(id, plan));
    const ratings = [{ requirement: 'r1', rating: 'missing' as const }];
    const judgement = { ratings, overlooked: [], entryPoints: [], unquoted: [] };
    const sum = sumOf(await bench.get(id), plan, judgement, [], await bench.read());
    await bench.machine(
      briefScored(id, { plan: 1, terms: '0'.repeat(64), threshold: 90, layers: [], ...judgement, ...sum }),
    );
    return id;
  }
  const script = commandsOn(bench);
  const cite = (await bench.read()).latest({ limit: 1 })[0]?.id as string;
  const lesson = (summary: string, ...flags: string[]) =>
    script.id('knowledge', 'add', summary, '--cite', cite, ...flags);

  return {
    ...bench,
    ...{ proven, win, halted, cite, lesson, script },
    terminal: commandsOn(bench, 'person'),
    wins: async () => [await win(), await win(), await win()],
    sent: (summary: string, plain = `In short: ${summary}`) =>
      lesson(summary, '--scope', 'rule', '--for-owner', '--plain', plain),
  };
}

export type OwnedProject = Awaited<ReturnType<typeof ownedProject>>;
