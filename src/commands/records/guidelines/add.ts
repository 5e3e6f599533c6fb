import { resolve } from '../../../domain/kind.ts';
import { addGuideline } from '../../../domain/records/guidelines/drafts.ts';
import { DECISION, type GuidelineKind } from '../../../domain/records/guidelines/model.ts';
import { randomId } from '../../../kernel/ids.ts';
import { codeOf } from '../../../kernel/refusal.ts';
import { defineCommand } from '../../command.ts';
import { flag, optionalText, text } from '../../inputs.ts';
import { guidelineResult, showGuidelineResult } from './result.ts';

export default (kind: GuidelineKind) =>
  defineCommand({
    input: {
      text: text(kind === DECISION ? 'What was decided.' : 'How things are done here.'),
      why: (kind === DECISION ? text : optionalText)('The reason, for whoever meets it later.'),
      supersedes: optionalText(`The ${kind.noun} that it replaces.`),
      proposed: flag("Leave it unconfirmed. An agent's always is."),
    },
    positionals: ['text'],
    async run({ text, why, supersedes, proposed }, context) {
      const id = randomId(kind.prefix);
      const write = (confirmed: boolean) =>
        context.write((state) =>
          addGuideline(kind, {
            id,
            text,
            why,
            confirmed,
            supersedes: supersedes ? resolve(state, kind, supersedes) : undefined,
          }),
        );
      const { state } = await write(context.session.writer.by === 'person' && !proposed).catch((error) => {
        if (codeOf(error) === 'not-an-owner') return write(false);
        throw error;
      });
      return guidelineResult(kind, id, state);
    },
    show: showGuidelineResult,
  });
