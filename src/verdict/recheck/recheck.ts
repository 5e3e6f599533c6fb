import pLimit from 'p-limit';
import { find } from '../../domain/kind.ts';
import { UNIT } from '../../domain/work/model.ts';
import { createGate } from '../../gate/gate.ts';
import { allOf } from '../../gate/runs/executor.ts';
import type { Config } from '../../host/config/schema.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { oneLine } from '../../kernel/text.ts';
import type { Context } from '../../project/context.ts';
import { withSite } from '../../site/site.ts';
import { configsFor } from './config.ts';
import { histories } from './history.ts';
import type { Problem } from './problems.ts';
import { recheckUnit } from './unit.ts';

export interface Rechecked {
  id: string;
  agrees: boolean;
  status: 'agrees' | Problem['result'];
  outcome: string;
  commit: string | undefined;
  problems: Problem[];
  notes: string[];
}

export const allAgree = ({ units }: { units: Rechecked[] }) => units.every(({ agrees }) => agrees);

const statusOf = (problems: Problem[]) =>
  problems.some(({ result }) => result === 'disagrees') ? 'disagrees' : (problems[0]?.result ?? 'agrees');

const lackingNote = (names: string[]) =>
  `The gate also gave it ${names.join(', ')}. To do so here, name them under copy or env in muster.yaml, and add --trust-config.`;

/** Rechecks delivered units side by side, and writes nothing to the ledger. */
export async function recheck(
  context: Context,
  ids: string[],
  options: { parallel?: number | undefined; trustConfig: boolean },
) {
  const { session, repository } = context;
  const state = await context.read();
  const configOf = await configsFor(context, state, options.trustConfig);
  const groups = new Map<string, { config: Config; members: { id: string; notes: string[]; lacking: string[] }[] }>();
  for (const id of ids) {
    const { config, ...remarks } = configOf(find(state, UNIT, id));
    const key = JSON.stringify(config);
    const group = groups.get(key) ?? {
      config: { ...config, parallel: options.parallel ?? config.parallel },
      members: [],
    };
    group.members.push({ id, ...remarks });
    groups.set(key, group);
    state.cache.delete(id);
  }

  const historyOf = histories(repository);
  const results = new Map<string, Rechecked>();
  let protection: string | undefined;
  for (const { config, members } of groups.values())
    await withSite(
      context,
      async ({ workshop, signal }) => {
        protection = workshop.protection;
        const gate = createGate(workshop, { signal });
        const running = new Set<string>();
        async function one({ id, notes, lacking }: (typeof members)[number]) {
          signal.throwIfAborted();
          const unit = find(await context.read(), UNIT, id);
          const row = `  ${id}  ${oneLine(unit.outcome, 60)}`;
          session.showLive?.([...running.add(row)]);
          const found = await recheckUnit(context, gate, await historyOf(unit.done?.base ?? ''), unit);
          const status = statusOf(found.problems);
          const agrees = status === 'agrees';
          results.set(id, {
            ...{ id, agrees, status, outcome: unit.outcome, commit: unit.done?.commit, problems: found.problems },
            notes: [...notes, ...found.notes, ...(!agrees && lacking.length > 0 ? [lackingNote(lacking)] : [])],
          });
          running.delete(row);
          session.say(`[${results.size}/${ids.length}]${row}: ${status}`);
          session.showLive?.([...running]);
        }
        const limit = pLimit(config.parallel);
        await allOf(members.map((member) => limit(one, member))).finally(() => session.showLive?.([]));
      },
      config,
    ).catch((error) => {
      if (!(error instanceof Refusal) || error.code !== 'no-sandbox') throw error;
      const [unconfined, ...others] = error.hints.toReversed();
      throw new Refusal(error.code, error.message, [
        ...others,
        `${unconfined} && ${context.commandLine({ trustConfig: true })}`,
      ]);
    });
  return { units: ids.flatMap((id) => results.get(id) ?? []), protection };
}
