import { resolveId } from '../../../domain/kind.ts';
import { trustOf } from '../../../domain/owner/trust/model.ts';
import { unspentWins } from '../../../domain/owner/trust/wins.ts';
import { UNIT } from '../../../domain/work/model.ts';
import { noticeReverts } from '../../../runner/reverts.ts';
import { widening } from '../../../steering/inbox/decisions.ts';
import { defineCommand } from '../../command.ts';
import { texts } from '../../inputs.ts';
import { agentInput, profilesOf, showTrust, trustView } from './view.ts';

export default defineCommand({
  input: { agent: agentInput, win: texts('A unit to spend. By default the oldest unspent wins.') },
  async run({ agent, win }, context) {
    const { all, chosen } = await profilesOf(context, agent);
    await noticeReverts(context);
    // Decided outside the write lock, so that of two widenings at once the second is refused, not taken one step further.
    const before = await context.read();
    const oldest = unspentWins(before, chosen).slice(-trustOf(before).winsNeeded);
    const wins = win.length > 0 ? win.map((id) => resolveId(before, UNIT, id)) : oldest.map(({ id }) => id);
    const { state } = await context.write([widening(chosen, wins, before)]);
    return trustView(state, all, chosen);
  },
  show: showTrust,
});
