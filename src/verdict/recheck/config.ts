import { isEnrolledMachine, projectOf } from '../../domain/project/model.ts';
import { gateRan } from '../../domain/proof/events.ts';
import type { Unit } from '../../domain/work/model.ts';
import { type Config, configWith } from '../../host/config/schema.ts';
import { counts } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { Context } from '../../project/context.ts';
import { machineKey } from '../../project/owner-key.ts';

/**
 * To a stranger, muster.yaml is someone else's file: it may not turn the sandbox off or hand variables to checks.
 * `setup` and `tests` come from each unit's record, since the file may be uncommitted or have changed since.
 */
export async function configsFor(context: Context, state: Reader, trusted: boolean) {
  const written = await context.config();
  const isOwn = trusted || isEnrolledMachine(projectOf(state), machineKey(context.session).id);
  const { setup, tests, timeouts } = written;
  const config = isOwn ? written : configWith({ setup, tests, timeouts });

  return (unit: Unit): { config: Config; notes: string[]; lacking: string[] } => {
    const history = state.history(unit.id).filter((entry) => counts(entry) || entry.standing === 'clash');
    const recorded = gateRan.among(history).findLast(({ data }) => data.findings.length === 0)?.data.ranWith;
    if (trusted || !recorded) return { config, notes: [], lacking: [] };
    const differing = (['setup', 'tests'] as const).filter((key) => String(recorded[key]) !== String(written[key]));
    return {
      config: { ...config, setup: recorded.setup, tests: recorded.tests },
      notes: differing.map(
        (key) => `Its ${key} is the ledger's, not that of muster.yaml here: ${recorded[key] ?? 'none'}`,
      ),
      lacking: recorded.given.filter((name) => ![...config.copy, ...config.env].includes(name)),
    };
  };
}
