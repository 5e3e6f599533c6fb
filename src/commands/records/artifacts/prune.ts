import { rmSync } from 'node:fs';
import { resolve } from '../../../domain/kind.ts';
import { artifactPruned } from '../../../domain/records/artifacts/events.ts';
import { ARTIFACT, needing } from '../../../domain/records/artifacts/model.ts';
import { usageError } from '../../../kernel/refusal.ts';
import { count } from '../../../kernel/text.ts';
import { fileState } from '../../../ledger/files.ts';
import { requireOwner } from '../../../project/owner-key.ts';
import { storedFile } from '../../../project/store-paths.ts';
import { defineCommand } from '../../command.ts';
import { flag, texts } from '../../inputs.ts';
import { unusedFiles } from './stored-files.ts';
import { describeBytes } from './view.ts';

export default defineCommand({
  input: {
    ids: texts('The artifacts whose bytes are to go. Their records stay.'),
    unused: flag('Also remove stored files that no record needs, such as those of an undone add.'),
  },
  positionals: ['ids'],
  async run({ ids, unused }, context) {
    if (ids.length === 0 && !unused)
      throw usageError('Name the artifacts to prune, or give --unused.', ['muster artifact list', 'muster store size']);
    const before = await context.read();
    const artifacts = [...new Set(ids.map((id) => resolve(before, ARTIFACT, id)))];
    await context.write(artifacts.filter(({ pruned }) => !pruned).map(({ id }) => artifactPruned(id, {})));
    await requireOwner(context);

    const freed = await context.ledger.exclusively((state) => {
      const named = artifacts.flatMap(({ file }) =>
        file && state.count(needing(file.digest)) === 0 ? file.digest : [],
      );
      let bytes = 0;
      for (const name of [...named, ...(unused ? unusedFiles(state).map(({ name }) => name) : [])]) {
        bytes += fileState(storedFile(state.dir, name))?.size ?? 0;
        rmSync(storedFile(state.dir, name), { force: true });
      }
      return { bytes, shared: artifacts.length - named.length };
    });
    return { pruned: artifacts.map(({ id }) => id), freedBytes: freed.bytes, shared: freed.shared };
  },
  show: ({ pruned, freedBytes, shared }) =>
    `Pruned ${count(pruned.length, 'artifact')} and freed ${describeBytes(freedBytes)}.${shared ? ` Other records need the bytes of ${shared}, so those stay.` : ''}`,
});
