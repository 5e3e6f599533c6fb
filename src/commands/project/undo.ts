import { resolveId } from '../../domain/kind.ts';
import { describeEvent } from '../../domain/rules.ts';
import { type Entry, eventId, UNDO } from '../../ledger/event.ts';
import { defineCommand } from '../command.ts';
import { text } from '../inputs.ts';

const EVENT = { prefix: 'e', noun: 'event', listedBy: 'muster log' };

export default defineCommand({
  input: { event: text('The event: its id, or a unique beginning of it.') },
  positionals: ['event'],
  help: `Nothing is erased: the log gains an annulment of exactly that event. It is refused while later events depend on
that one, and needs the same authority. Failures, spend and deliveries cannot be undone.`,
  async run(input, context) {
    const state = await context.read();
    const { id, event } = state.entry(resolveId(state, EVENT, input.event)) as Entry;
    const { events } = await context.write([{ type: UNDO, subject: event.subject, data: { event: id } }]);
    const [annulment] = events.slice(-1).map(eventId);
    return { id: annulment, undone: id, type: event.type, subject: event.subject, says: describeEvent(event) };
  },
  show: ({ undone, subject, says }) => `Undid ${undone} on ${subject}, which ${says}`,
});
