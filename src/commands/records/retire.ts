import type { Kind } from '../../domain/kind.ts';
import { defineRetirement, type Retirable } from '../../domain/records/retirement.ts';
import { defineCommand } from '../command.ts';
import { text } from '../inputs.ts';
import { changeRecord, idOf } from './change.ts';

export default (kind: Kind<Retirable>) =>
  defineCommand({
    input: { id: idOf(kind), why: text('Why it is no longer wanted.') },
    positionals: ['id'],
    help: 'What is under it, or walks it, stays as it is.',
    async run({ id: typed, why }, context) {
      const { id } = await changeRecord(context, kind, typed, ({ id }) => [defineRetirement(kind)(id, { why })]);
      return { id, status: 'retired' };
    },
    show: ({ id }) => `${id} is retired.`,
  });
