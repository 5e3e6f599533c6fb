import { describeWriter, resolve } from '../../../domain/kind.ts';
import { ARTIFACT } from '../../../domain/records/artifacts/model.ts';
import { decodeText, readUserFile, tooLarge } from '../../../host/text-file.ts';
import { Refusal } from '../../../kernel/refusal.ts';
import { shellWord } from '../../../kernel/text.ts';
import { storedFile } from '../../../project/store-paths.ts';
import { defineCommand } from '../../command.ts';
import { flag } from '../../inputs.ts';
import { idOf } from '../change.ts';
import { artifactView } from './view.ts';

const MAX_TEXT_BYTES = 256 * 1024;

export default defineCommand({
  input: { id: idOf(ARTIFACT), text: flag('Print what a text file holds, in place of its path.') },
  positionals: ['id'],
  help: 'Prints the path of the stored copy, or the link. Nothing is launched or fetched.',
  async run({ id, text }, context) {
    const state = await context.read();
    const artifact = resolve(state, ARTIFACT, id);
    const { file, name, added } = artifact;
    const view = artifactView(artifact, state);
    const again = [`muster artifact add ${shellWord(`./${name}`)}`];
    if (view.status === 'pruned') throw new Refusal('pruned', `The owner pruned the bytes of ${view.id}.`, again);
    if (view.status === 'absent')
      throw new Refusal(
        'not-in-clone',
        `This clone does not have the bytes of ${view.id}: sync carries records only. ${describeWriter(added)} stored it; adding the same file here brings it back.`,
        again,
      );
    const path = file && storedFile(state.dir, file.digest);
    if (text && file && file.bytes > MAX_TEXT_BYTES) throw tooLarge(name, MAX_TEXT_BYTES);
    return { ...view, path, text: text && path ? decodeText(readUserFile(path, MAX_TEXT_BYTES), name) : undefined };
  },
  show: ({ text, path, url }) => text ?? path ?? url ?? '',
});
