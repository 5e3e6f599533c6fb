import { setMaxListeners } from 'node:events';
import type { Finding } from '../domain/proof/finding.ts';
import { RECEIPT_STEPS } from '../domain/proof/receipt.ts';
import { treeOf } from '../host/git/objects.ts';
import type { Workshop } from '../host/workspace/types.ts';
import { judgeBaseline } from './baseline.ts';
import { readChange } from './change.ts';
import { judgeCommands } from './commands.ts';
import { judgeUnit } from './judge.ts';
import { judgeTogether } from './merged.ts';
import { judgePolicy } from './policy.ts';
import { createExecutor } from './runs/executor.ts';
import { passes } from './runs/run.ts';
import { openStore } from './runs/store.ts';
import { createTurns } from './runs/turns.ts';
import { openSitting, type Sitting } from './sitting.ts';
import { isSweeping } from './sweeping.ts';
import type { Gate, GateOptions, Verdict } from './types.ts';

const distinct = <Item>(items: Item[]) => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];

export function createGate(workshop: Workshop, options: GateOptions = {}): Gate {
  const { repository, config } = workshop;
  // Every execution listens to it.
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(0, signal);
  // Each unit has a suite to wait for, and beside it one short command at a time.
  const turns = createTurns(Math.max(4, 2 * config.parallel));
  const executor = createExecutor(workshop, turns, signal, openStore(repository.gitDir));

  async function placeOf(commit: string) {
    signal.throwIfAborted();
    return { commit, tree: await treeOf(repository, commit) };
  }

  async function spanOf({ base, commit }: { base: string; commit: string }) {
    const places = await Promise.all([placeOf(base), placeOf(commit)]);
    return { base: places[0], candidate: places[1] };
  }

  function verdictOf({ receipts, notes }: Sitting, findings: Finding[]): Verdict {
    signal.throwIfAborted();
    // When setup fails, every command says so.
    const setup = findings.find(({ code }) => code === 'setup-failed');
    return {
      findings: setup ? [setup] : distinct(findings),
      receipts: receipts.toSorted((a, b) => RECEIPT_STEPS.indexOf(a.step) - RECEIPT_STEPS.indexOf(b.step)),
      notes: [...notes],
    };
  }

  return {
    async baseline(commit) {
      const sitting = openSitting(workshop, executor, options);
      return verdictOf(sitting, await judgeBaseline(sitting, await placeOf(commit)));
    },

    async screen(candidate, agentCommands) {
      const change = await readChange(repository, candidate.base, candidate.commit);
      const findings = await judgePolicy(openSitting(workshop, executor, options), candidate, change, agentCommands);
      return findings.filter(({ remedy }) => remedy === 'safety');
    },

    async judge(candidate, agentCommands) {
      const sitting = openSitting(workshop, executor, options, candidate.unit.id);
      const span = await spanOf(candidate);
      const { findings, standard } = await judgeUnit(sitting, candidate, span, agentCommands);
      const sweeping = await isSweeping(sitting, span.base, standard);
      return { ...verdictOf(sitting, findings), exemptions: distinct(sitting.exemptions), sweeping };
    },

    async judgeMerged(merged) {
      const sitting = openSitting(workshop, executor, options);
      const units = merged.members.map(({ unit }) => unit);
      return verdictOf(sitting, await judgeTogether(sitting, await spanOf(merged), units, merged.check));
    },

    async recheck(candidate) {
      const sitting = openSitting(workshop, createExecutor(workshop, turns, signal), options, candidate.unit.id);
      const span = await spanOf(candidate);
      const change = await readChange(repository, span.base.tree, span.candidate.tree);
      sitting.say('running the checks again');
      const judged = await judgeCommands(sitting, span, { commands: candidate.unit.commands, change, step: 'recheck' });
      return verdictOf(
        sitting,
        judged.flatMap(({ findings }) => findings),
      );
    },

    async probeCheck(commit, command) {
      return { passed: passes(await executor.run({ ...(await placeOf(commit)), command })) };
    },
  };
}
