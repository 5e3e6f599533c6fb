import { type Claim, UNITS } from '../../../domain/work/model.ts';
import type { Context } from '../../../project/context.ts';

async function deadRuns(stateDir: string) {
  const { runsIn, takeOver } = await import('../../../site/presence.ts');
  const known = new Map<string, boolean>();
  return (run: string) => {
    if (!known.has(run) && runsIn(stateDir).includes(run)) {
      const presence = takeOver(stateDir, run);
      presence?.release();
      known.set(run, !!presence);
    }
    return known.get(run);
  };
}

/** A run of this clone is dead when its lock is free; of another clone, only its lease can tell. */
export async function factsOf(context: Context) {
  const state = await context.read();
  const isDead = state.count(UNITS.withStatus('active')) > 0 ? await deadRuns(state.dir) : undefined;
  const isAbandoned = ({ run, until = Infinity }: Claim) => !!run && (isDead?.(run) ?? until < Date.now());
  return { state, isAbandoned };
}
