import { ARTIFACTS, type Artifact } from '../../../domain/records/artifacts/model.ts';
import { defineCommand } from '../../command.ts';
import { optionalText } from '../../inputs.ts';
import { pageOf, paging, showPage } from '../../paging.ts';
import { artifactLine, artifactView, resolveHolder } from './view.ts';

export default defineCommand({
  input: { for: optionalText('Only those attached to this unit or milestone.'), ...paging() },
  async run(input, context) {
    const state = await context.read();
    const tag = input.for ? ARTIFACTS.of(resolveHolder(state, input.for)) : ARTIFACTS.all;
    const items = state.list<Artifact>(tag, { ...input, reverse: !input.for }).map((one) => artifactView(one, state));
    return pageOf(items, state.count(tag), input, context);
  },
  show: (page) => showPage(page, artifactLine, 'No artifacts. To add one: muster artifact add --help'),
});
