import * as v from 'valibot';
import { POST_KINDS } from '../../domain/briefs/plan.ts';
import { atDesk } from '../../planning/desk.ts';
import { deliveredOf, draftPosts, nothingDelivered } from '../../planning/post.ts';
import { withSite } from '../../site/site.ts';
import { defineCommand } from '../command.ts';
import { choice, described, flag, optionalText } from '../inputs.ts';
import { showPosts } from './posts-view.ts';
import { newestBrief, whichBrief } from './which-brief.ts';

export default defineCommand({
  input: {
    id: optionalText('The brief. By default the newest with delivered work.'),
    kind: v.optional(
      described(
        `${POST_KINDS.join(', ')}. By default those under "post" in muster.yaml, else all.`,
        v.array(choice('', POST_KINDS)),
      ),
      [],
    ),
    again: flag('Draft anew, although there is a draft on the same work.'),
  },
  positionals: ['id'],
  help: 'Drafts are printed and kept with the brief. Nothing is ever sent.',
  async run({ id: typed, kind, again }, context) {
    const state = await context.read();
    const brief = typed ? whichBrief(state, typed) : newestBrief(state, ({ id }) => deliveredOf(id, state).length > 0);
    if (!brief) throw nothingDelivered();
    return withSite(context, async (site) => {
      const kinds = [kind, site.config.post].find(({ length }) => length > 0) ?? [...POST_KINDS];
      return { id: brief.id, posts: await atDesk(site, brief.id, (desk) => draftPosts(desk, kinds, again)) };
    });
  },
  show: ({ posts }) => showPosts(posts).trim(),
});
