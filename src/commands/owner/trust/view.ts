import { describeWriter } from '../../../domain/kind.ts';
import { LEVELS, levelOf, MAY, type Profile, stepUp, trustOf } from '../../../domain/owner/trust/model.ts';
import { unspentWins } from '../../../domain/owner/trust/wins.ts';
import type { Unit } from '../../../domain/work/model.ts';
import { Refusal } from '../../../kernel/refusal.ts';
import { count, oneLine, shellWord } from '../../../kernel/text.ts';
import type { Reader } from '../../../ledger/reader.ts';
import type { Context } from '../../../project/context.ts';
import { buildersIn } from '../../../runner/trust.ts';
import { optionalText } from '../../inputs.ts';

const MOST_SHOWN = 10;
// With no agent set, a narrowing still holds for work by hand and for whichever agent comes.
const ANY_AGENT: Profile = { name: 'agents', definition: 'none' };

export const agentInput = optionalText("The profile, as muster trust names it. By default the worker's.");

export async function profilesOf(context: Context, name?: string) {
  const [first = ANY_AGENT, ...others] = buildersIn(await context.config());
  const all = [first, ...others];
  const chosen = name ? all.find((profile) => profile.name === name) : first;
  if (!chosen) throw new Refusal('unknown-profile', `No profile called ${name} builds units here.`, ['muster trust']);
  return { all, chosen };
}

const winView = ({ id, outcome, done }: Unit) => ({ id, outcome, commit: done?.commit, at: done?.at });

export function trustView(state: Reader, all: Profile[], chosen: Profile) {
  const { winsNeeded, changes } = trustOf(state);
  function standing(profile: Profile) {
    const level = levelOf(state, profile);
    const wins = unspentWins(state, profile).map(winView);
    const next = stepUp(level);
    return { agent: profile.name, level, may: MAY[level], wins, next, earned: !!next && wins.length >= winsNeeded };
  }
  return {
    ...standing(chosen),
    winsNeeded,
    levels: LEVELS.map((level) => ({ level, may: MAY[level] })),
    profiles: all.map(standing),
    /** Newest first. A widening has the wins that it spent. */
    changes: changes
      .slice(-5 * MOST_SHOWN)
      .reverse()
      .map(({ kind, profile, to, why, wins = [], ...stamp }) => ({
        ...{ kind, agent: profile.name, to, why, at: stamp.at, event: stamp.event, writer: describeWriter(stamp) },
        wins: wins.flatMap((id) => state.get<Unit>(id) ?? []).map(winView),
      })),
  };
}

export function showTrust({ profiles, winsNeeded, changes }: ReturnType<typeof trustView>) {
  const standings = profiles.flatMap(({ agent, level, may, wins, next, earned }) => [
    `${agent}: ${level}. Without asking it may ${may}.`,
    `  ${count(wins.length, 'unspent win')}${next ? `; ${next} takes ${winsNeeded}` : ''}`,
    ...wins.slice(0, MOST_SHOWN).map(({ id, outcome }) => `    ${id}  ${oneLine(outcome)}`),
    ...(earned ? [`  For the owner: muster trust widen --agent ${shellWord(agent)}`] : []),
  ]);
  const history = changes
    .slice(0, MOST_SHOWN)
    .map(({ at, agent, kind, to, why, wins }) =>
      `  ${at.slice(0, 10)}  ${agent} ${kind === 'declined' ? 'not widened' : kind}${to ? ` to ${to}` : ''}  ${oneLine(why ?? wins.map(({ id }) => id).join(', '))}`.trimEnd(),
    );
  return [...standings, ...(history.length > 0 ? ['Changes:', ...history] : [])].join('\n');
}
