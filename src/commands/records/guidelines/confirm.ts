import { confirmGuideline } from '../../../domain/records/guidelines/drafts.ts';
import type { GuidelineKind } from '../../../domain/records/guidelines/model.ts';
import { defineCommand } from '../../command.ts';
import { changeRecord, idOf } from '../change.ts';
import { guidelineResult, showGuidelineResult } from './result.ts';

export default (kind: GuidelineKind) =>
  defineCommand({
    input: { id: idOf(kind) },
    positionals: ['id'],
    async run(input, context) {
      const { id, state } = await changeRecord(context, kind, input.id, (guideline, before) =>
        confirmGuideline(kind, guideline, before),
      );
      return guidelineResult(kind, id, state);
    },
    show: showGuidelineResult,
  });
