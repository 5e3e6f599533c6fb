import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import * as v from 'valibot';
import { briefAdded, briefRevised } from '../../domain/briefs/text-events.ts';
import { codeOf, messageOf, Refusal } from '../../kernel/refusal.ts';
import { defineCommand } from '../command.ts';
import { text, whole } from '../inputs.ts';
import { whichBrief } from './which-brief.ts';

export default defineCommand({
  input: {
    id: text('The brief: its id, or a unique beginning of it.'),
    path: text('A file that does not exist yet.'),
    revision: v.optional(whole('Which version of it. By default the latest.', 1, 1e9)),
  },
  positionals: ['id', 'path'],
  async run({ id, path, revision }, context) {
    const state = await context.read();
    const brief = whichBrief(state, id);
    const version = revision ?? brief.version;
    const history = state.history(brief.id).filter(({ standing }) => standing === 'counted');
    // A version that was undone gives its number to the next.
    const [event] =
      version === 1
        ? briefAdded.among(history)
        : briefRevised
            .among(history)
            .filter(({ data }) => data.version === version)
            .reverse();
    const given = version < brief.version ? event?.data : version === brief.version && brief;
    if (!given)
      throw new Refusal('not-found', `${brief.id} has no version ${version}.`, [`muster brief show ${brief.id}`]);
    try {
      writeFileSync(resolve(context.session.cwd, path), given.text, { flag: 'wx' });
    } catch (error) {
      const cause = codeOf(error) === 'EEXIST' ? 'it exists already' : messageOf(error);
      throw new Refusal('unwritable-file', `Cannot write ${path}: ${cause}.`);
    }
    return { id: brief.id, version, path };
  },
  show: ({ id, version, path }) => `Wrote version ${version} of ${id} to ${path}.`,
});
