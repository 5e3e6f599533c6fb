import type { Reader } from './reader.ts';

/** The rows of `tag` whose records have the most holders of the tag `<prefix><their id>`. */
export const mostFollowed = ({ db }: Reader, tag: string, prefix: string, limit: number) =>
  db.all<{ id: string; sort: string }>(
    `SELECT own.id, own.sort FROM tags AS own JOIN tags AS follower ON follower.tag = ? || own.id
     WHERE own.tag = ? GROUP BY own.sort, own.id ORDER BY count(*) DESC, own.sort LIMIT ?`,
    prefix,
    tag,
    limit,
  );
