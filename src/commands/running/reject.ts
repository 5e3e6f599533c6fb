import { deliveryRejected } from '../../domain/delivery/events.ts';
import { isClosed } from '../../domain/work/model.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { defineCommand } from '../command.ts';
import { text } from '../inputs.ts';
import { unitsNamed } from './units-named.ts';

export default defineCommand({
  input: {
    id: text('A unit, or a brief for all of its proven units.'),
    why: text('What is wrong. The next worker is given these words.'),
  },
  positionals: ['id'],
  help: 'Each unit gets one more attempt. To drop the work instead, use: muster work retire',
  async run({ id, why }, context) {
    const { events } = await context.write((state) => {
      const units = unitsNamed([id], state).filter((unit) => !isClosed(unit) && (unit.provenOrder ?? unit.request));
      if (units.length === 0)
        throw new Refusal('nothing-asked', `Nothing of ${id} waits for a yes or no.`, ['muster status']);
      return units.map((unit) => deliveryRejected(unit.id, { commit: unit.work?.commit ?? '', why }));
    });
    return { units: deliveryRejected.among(events.map((event) => ({ event }))).map(({ event }) => event.subject) };
  },
  show: ({ units }) => `Sent back: ${units.join(', ')}\nNext: muster run ${units.join(' ')}`,
});
