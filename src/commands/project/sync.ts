import { CLAIM_NOTICE, claimedRecoveries } from '../../domain/project/model.ts';
import { UNITS, type Unit } from '../../domain/work/model.ts';
import { count, indent } from '../../kernel/text.ts';
import type { Entry } from '../../ledger/event.ts';
import { headOf } from '../../ledger/head.ts';
import type { Context } from '../../project/context.ts';
import { registerProject } from '../../project/known-projects.ts';
import { openOwnerKey } from '../../project/owner-key.ts';
import { chooseRemote } from '../../sync/remote.ts';
import { syncLedger } from '../../sync/sync.ts';
import { defineCommand } from '../command.ts';
import { flag, optionalText } from '../inputs.ts';
import { eventLine, eventView } from './event-view.ts';

const MOST_SHOWN = 20;

/** Returns whether anything was recorded. The runner is loaded only if a unit can have reached its base unseen. */
async function noticeDeliveries(context: Context) {
  const candidates = (await context.read())
    .list<Unit>(UNITS.withStatus('proven'))
    .filter(({ landing, droppedLanding, agent }) => landing ?? droppedLanding ?? !agent);
  return candidates.length > 0 && (await import('../../runner/after-sync.ts')).afterSync(context, candidates);
}

export default defineCommand({
  input: {
    remote: optionalText('The git remote. By default origin, or the only one.'),
    adopt: flag("The owner's act: take the remote's project and first owner, though signed events here stop counting."),
  },
  help: `Exchanges the ledger through the branch muster/ledger, and sets up a fresh clone. It touches none of your branches
or files, and asks nothing.`,
  async run(input, context) {
    const remote = await chooseRemote(context.repository, input.remote);
    if (input.adopt) await openOwnerKey(context);
    const { earlierClashes, passedOver, ...moved } = await syncLedger(context, remote, input);
    if (await noticeDeliveries(context)) {
      const more = await syncLedger(context, remote, input);
      moved.sent += more.sent;
      moved.received += more.received;
    }
    registerProject(context.session.env, context.repository.root);

    const state = await context.read();
    const all = state.clashes();
    const fresh = all.filter((id) => !earlierClashes.has(id));
    const items = [...new Set([...fresh, ...all])]
      .slice(0, MOST_SHOWN)
      .map((id) => ({ ...eventView(state.entry(id) as Entry, state), new: !earlierClashes.has(id) }));
    return {
      remote: remote.name,
      ...moved,
      head: headOf(state),
      clashes: { items, total: all.length, new: fresh.length },
      damaged: state.damage().length,
      passedOver: passedOver.length,
      claimedRecoveries: claimedRecoveries(state).length,
    };
  },
  show: ({ remote, sent, received, adopted, clashes, damaged, passedOver, claimedRecoveries }) =>
    [
      `Synced with ${remote}: sent ${count(sent, 'event')}, received ${received}.`,
      adopted.length > 0 &&
        `${remote} already had its ${adopted.join(' and ')}, so this clone has joined that ledger and its own enrolments no longer count. See who owns it: muster owner`,
      clashes.new > 0 && `${count(clashes.new, 'event')} clashed:`,
      ...clashes.items.filter((item) => item.new).map((item) => indent(eventLine(item))),
      clashes.total > Math.min(clashes.new, MOST_SHOWN) &&
        `All ${clashes.total} that ever clashed: muster log --clashes`,
      claimedRecoveries > 0 && CLAIM_NOTICE,
      damaged > 0 && `The log has ${count(damaged, 'damaged line')}: muster doctor`,
      passedOver > 0 && `Passed over ${count(passedOver, 'file')} on the branch that this version does not know.`,
    ]
      .filter(Boolean)
      .join('\n'),
});
