import { deliveryRejected } from '../../domain/delivery/events.ts';
import { isClosed } from '../../domain/work/model.ts';
import { usageError } from '../../kernel/refusal.ts';
import { sayNo } from '../../steering/inbox/decisions.ts';
import { itemNamed, nothingAsked } from '../../steering/inbox/find.ts';
import { defineCommand } from '../command.ts';
import { optionalText, text } from '../inputs.ts';
import { decide, isAboutWork, showDecided, shownCode } from '../owner/decide.ts';
import { unitsNamed } from './units-named.ts';

export default defineCommand({
  input: {
    id: text('A unit, a brief for all of its proven units, or another item of the inbox.'),
    why: optionalText('What is wrong. Work that is sent back needs it: the next worker is given these words.'),
    shown: shownCode,
  },
  positionals: ['id'],
  help: 'Each unit that is sent back gets one more attempt. To drop the work instead, use: muster work retire',
  async run({ id, why, shown }, context) {
    if (!isAboutWork(id, await context.read())) return decide(context, { ids: [id], shown, why }, sayNo);
    if (!why) throw usageError('Say what is wrong, for the next worker.', [context.commandLine({ why: '<reason>' })]);
    const { events } = await context.write((state) => {
      if (shown) itemNamed(id, state, shown);
      const units = unitsNamed([id], state).filter((unit) => !isClosed(unit) && (unit.provenOrder ?? unit.request));
      if (units.length === 0) throw nothingAsked(id);
      return units.map((unit) => deliveryRejected(unit.id, { commit: unit.work?.commit ?? '', why }));
    });
    return { units: deliveryRejected.among(events.map((event) => ({ event }))).map(({ event }) => event.subject) };
  },
  show: (data) =>
    'decided' in data
      ? showDecided(data)
      : `Sent back: ${data.units.join(', ')}\nNext: muster run ${data.units.join(' ')}`,
});
