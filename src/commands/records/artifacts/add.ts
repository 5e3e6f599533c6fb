import { basename } from 'node:path';
import * as v from 'valibot';
import { find } from '../../../domain/kind.ts';
import { artifactAdded, checkLink } from '../../../domain/records/artifacts/events.ts';
import { ARTIFACT, ARTIFACT_KINDS } from '../../../domain/records/artifacts/model.ts';
import { checkShape, refuseOnMerits } from '../../../domain/rules.ts';
import { randomId } from '../../../kernel/ids.ts';
import { readablePath } from '../../../project/readable-path.ts';
import { MAX_STORED_BYTES, storeFile } from '../../../project/store.ts';
import { defineCommand } from '../../command.ts';
import { choice, optionalText, text } from '../../inputs.ts';
import { artifactLine, artifactView, describeBytes, resolveHolder } from './view.ts';

const ADDRESS = /^\s*([a-z][a-z0-9+.-]*:\/\/|(https?|javascript|data|mailto|file):)/i;
const ANY_FILE = { digest: '0'.repeat(64), bytes: 0 };

export default defineCommand({
  input: {
    source: text('A file, or an http(s) link.'),
    kind: v.optional(choice('Unless given, a link is a resource and a file a doc.', ARTIFACT_KINDS)),
    for: optionalText('The unit or milestone to attach it to.'),
    name: optionalText('What to call it.'),
  },
  positionals: ['source'],
  help: `A file of up to ${describeBytes(MAX_STORED_BYTES)} is copied into this clone's store; sync carries its record and not its bytes. A link is never fetched. An attachment is never evidence.`,
  async run({ source, kind, for: holder, name }, context) {
    const id = randomId(ARTIFACT.prefix);
    const url = ADDRESS.test(source) ? source : undefined;
    if (url) checkLink(url);
    const before = await context.read();
    const described = {
      kind: kind ?? (url ? 'resource' : 'doc'),
      name: name ?? url ?? (basename(source) || source),
      for: holder && resolveHolder(before, holder),
    } as const;

    async function store() {
      // What would be refused stores nothing.
      const trial = artifactAdded(id, { ...described, file: ANY_FILE });
      checkShape(trial);
      refuseOnMerits(trial, context.session.writer, before);
      return storeFile(before.dir, await readablePath(context, source));
    }
    const { state } = await context.write([
      artifactAdded(id, { ...described, url, file: url ? undefined : await store() }),
    ]);
    return artifactView(find(state, ARTIFACT, id), state);
  },
  show: artifactLine,
});
