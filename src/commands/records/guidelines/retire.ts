import { GUIDELINE_EVENTS } from '../../../domain/records/guidelines/events.ts';
import type { GuidelineKind } from '../../../domain/records/guidelines/model.ts';
import { defineCommand } from '../../command.ts';
import { text } from '../../inputs.ts';
import { changeRecord, idOf } from '../change.ts';
import { guidelineResult, showGuidelineResult } from './result.ts';

export default (kind: GuidelineKind) =>
  defineCommand({
    input: { id: idOf(kind), why: text('Why it no longer holds.') },
    positionals: ['id'],
    help: 'Only the owner can retire one that they confirmed.',
    async run({ id: typed, why }, context) {
      const { retired } = GUIDELINE_EVENTS[kind.noun];
      const { id, state } = await changeRecord(context, kind, typed, ({ id }) => [retired(id, { why })]);
      return guidelineResult(kind, id, state);
    },
    show: showGuidelineResult,
  });
