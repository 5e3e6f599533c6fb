import { type Guideline, type GuidelineKind, guidelineView } from '../../../domain/records/guidelines/model.ts';
import { defineCommand } from '../../command.ts';
import { flag } from '../../inputs.ts';
import { pageOf, paging, showPage } from '../../paging.ts';
import { guidelineLine } from './result.ts';

export default (kind: GuidelineKind) =>
  defineCommand({
    input: { all: flag('Also those that are not in force.'), ...paging() },
    async run(input, context) {
      const state = await context.read();
      const tag = input.all ? kind.all : kind.inForce;
      const items = state.list<Guideline>(tag, { ...input, reverse: true }).map((one) => guidelineView(one, state));
      return pageOf(items, state.count(tag), input, context);
    },
    show: (page) => showPage(page, guidelineLine, `No ${kind.noun}s. To add one: muster ${kind.noun} add --help`),
  });
