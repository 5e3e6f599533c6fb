import type { Brief } from '../../domain/briefs/model.ts';

export const showPosts = (posts: Brief['posts']) =>
  posts.map(({ kind, text }) => `\nDraft for ${kind} (not sent):\n\n${text.trim()}`).join('\n');
