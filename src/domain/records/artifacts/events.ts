import * as v from 'valibot';
import { Refusal } from '../../../kernel/refusal.ts';
import { oneLine, printable } from '../../../kernel/text.ts';
import type { Tag } from '../../../ledger/rules.ts';
import { defineChange, defineCreation, type Topic } from '../../define.ts';
import { digest, line, name, whole } from '../../fields.ts';
import { find, orderOf, prefixOf, stampOf } from '../../kind.ts';
import { UNIT } from '../../work/model.ts';
import { MILESTONE } from '../goals/model.ts';
import { ARTIFACT, ARTIFACT_KINDS, ARTIFACTS, type Artifact, needing } from './model.ts';

export function checkLink(url: string) {
  const wrong = (why: string) => new Refusal('bad-link', `A link ${why}.`, ['muster artifact add --help']);
  if (!/^https?:\/\/[^\s/\\]\S*$/i.test(url) || printable(url) !== url || !URL.canParse(url))
    throw wrong('must be a whole address that begins with http:// or https://');
  if (/^[^/]*\/\/[^/?#]*@/.test(url)) throw wrong('may hold no user or password, since the ledger is shared');
}

export const artifactAdded = defineCreation({
  type: 'artifact.added',
  on: ARTIFACT,
  data: v.object({
    kind: v.picklist(ARTIFACT_KINDS),
    name: line,
    for: v.optional(name),
    url: v.optional(line),
    file: v.optional(v.object({ digest, bytes: whole })),
  }),
  check({ url, file, for: holder }, { view }) {
    if (!url === !file) throw new Refusal('invalid', 'An artifact is either a file or a link.');
    if (url) checkLink(url);
    if (holder) find<{ id: string }>(view, prefixOf(holder) === MILESTONE.prefix ? MILESTONE : UNIT, holder);
  },
  create: ({ kind, name, for: holder, url, file }, event): Artifact => ({
    id: event.subject,
    kind,
    name,
    for: holder,
    url,
    file: file && { digest: file.digest, bytes: file.bytes },
    added: stampOf(event),
    order: orderOf(event),
  }),
  says: ({ name, url, for: holder }) =>
    `${url ? 'linked' : 'stored'} "${oneLine(name)}"${holder ? ` for ${holder}` : ''}`,
});

export const artifactPruned = defineChange({
  type: 'artifact.pruned',
  on: ARTIFACT,
  data: v.object({}),
  authority: 'owner',
  permanent: 'The bytes are gone: add the file again.',
  check({ id, url, added }) {
    if (url)
      throw new Refusal('no-bytes', `${id} is a link, so it has no bytes to prune.`, [`muster undo ${added.event}`]);
  },
  evolve: (artifact, _, event) => ({ ...artifact, pruned: artifact.pruned ?? stampOf(event) }),
  says: () => 'pruned its bytes',
});

export const artifactTopic: Topic<Artifact> = {
  kind: ARTIFACT,
  events: [artifactAdded, artifactPruned],
  tags({ kind, order, for: holder, url, file, pruned }) {
    const tags: Tag[] = [[ARTIFACTS.all, order]];
    if (holder) tags.push([ARTIFACTS.of(holder), `${ARTIFACT_KINDS.indexOf(kind)}${order}`]);
    if (url) tags.push([ARTIFACTS.links, order]);
    if (file && !pruned) tags.push([needing(file.digest), order]);
    return tags;
  },
  text: ({ name, url }) => ({ title: name, body: url && url !== name ? url : '' }),
};
