import { gateRan } from '../../domain/proof/events.ts';
import { tookPlace } from '../../domain/proof/views.ts';
import type { Unit } from '../../domain/work/model.ts';
import { type Config, configWith } from '../../host/config/schema.ts';
import { ownStreamName } from '../../ledger/own-stream.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { Context } from '../../project/context.ts';

/**
 * To a stranger, muster.yaml is someone else's file: it may not turn the sandbox off or hand variables to checks.
 * Being enrolled would not show that it is one's own, since any ledger can enrol a public key; having run the gate does.
 * `setup` and `tests` come from each unit's record, since the file may be uncommitted or have changed since.
 */
export async function configsFor(context: Context, state: Reader, trusted: boolean) {
  const written = await context.config();
  const { setup, tests, timeouts } = written;
  const guarded = configWith({ setup, tests, timeouts });
  const ownStream = ownStreamName(state.dir);

  return (unit: Unit): { config: Config; notes: string[]; lacking: string[] } => {
    const passed = gateRan
      .among(state.history(unit.id).filter(tookPlace))
      .findLast(({ data }) => data.findings.length === 0);
    const config = trusted || (passed && passed.event.stream === ownStream) ? written : guarded;
    const recorded = passed?.data.ranWith;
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
