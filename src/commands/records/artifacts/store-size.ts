import { ARTIFACTS } from '../../../domain/records/artifacts/model.ts';
import { count } from '../../../kernel/text.ts';
import { logDir } from '../../../ledger/files.ts';
import { indexFile } from '../../../ledger/open-index.ts';
import { storeDir } from '../../../project/store-paths.ts';
import { defineCommand } from '../../command.ts';
import { filesIn, unusedFiles } from './stored-files.ts';
import { describeBytes } from './view.ts';

const sum = (files: { bytes: number }[]) => files.reduce((total, { bytes }) => total + bytes, 0);

export default defineCommand({
  input: {},
  async run(_, context) {
    const state = await context.read();
    const { dir } = state;
    const stored = filesIn(storeDir(dir));
    return {
      files: stored.length,
      bytes: sum(stored),
      unusedBytes: sum(unusedFiles(state)),
      links: state.count(ARTIFACTS.links),
      events: state.length,
      logBytes: sum(filesIn(logDir(dir))),
      indexBytes: sum(filesIn(dir).filter(({ name }) => `${dir}/${name}`.startsWith(indexFile(dir)))),
    };
  },
  show: ({ files, bytes, unusedBytes, links, events, logBytes, indexBytes }) =>
    [
      `Store  ${describeBytes(bytes)} in ${count(files, 'file')}${links ? `; ${count(links, 'link')} with no bytes` : ''}`,
      `Log    ${describeBytes(logBytes)} in ${count(events, 'event')}`,
      `Index  ${describeBytes(indexBytes)}; a cache that is rebuilt if deleted`,
      ...(unusedBytes ? [`No record needs ${describeBytes(unusedBytes)}: muster artifact prune --unused`] : []),
    ].join('\n'),
});
