import { Refusal } from '../../kernel/refusal.ts';
import type { Session } from '../../project/session.ts';
import { listing } from '../command.ts';
import { execute } from '../execute.ts';

// Named one by one, since the table of all commands holds the demo itself.
const STEPS = {
  ask: () => import('../owner/ask.ts'),
  'convention add': () => guidelineAdding('CONVENTION'),
  'decision add': () => guidelineAdding('DECISION'),
  'doc set': () => import('../owner/doc/set.ts'),
  go: () => import('../planning/go.ts'),
  init: () => import('../project/init.ts'),
  'knowledge accept': () => import('../owner/knowledge/accept.ts'),
  'knowledge add': () => import('../owner/knowledge/add.ts'),
  'outcome measure': () => import('../owner/outcome/measure.ts'),
  'outcome set': () => import('../owner/outcome/set.ts'),
  proof: () => import('../running/proof.ts'),
  'work propose': () => import('../work/propose.ts'),
};

async function guidelineAdding(kind: 'DECISION' | 'CONVENTION') {
  const [add, kinds] = await Promise.all([
    import('../records/guidelines/add.ts'),
    import('../../domain/records/guidelines/model.ts'),
  ]);
  return { default: add.default(kinds[kind]) };
}

/** Runs one of Muster's own commands, and throws if it is refused. */
export async function step<Data = { id: string }>(name: keyof typeof STEPS, input: object, session: Session) {
  const { envelope, text } = await execute(listing(name, 'cli', '', STEPS[name]), input, session, 'cli');
  if (!envelope.ok) throw new Refusal(envelope.error.code, envelope.error.message, envelope.error.hints);
  return { data: envelope.data as Data, text: text() };
}
