import * as v from 'valibot';
import { describeWriter } from '../../../domain/kind.ts';
import { Refusal } from '../../../kernel/refusal.ts';
import { defineCommand } from '../../command.ts';
import { whole } from '../../inputs.ts';
import { recentEvents } from '../versions.ts';
import { documentLine, documentName, documentView, writtenDocument } from './view.ts';

export default defineCommand({
  input: { name: documentName, version: v.optional(whole('An earlier version.', 1, 1e9)) },
  positionals: ['name'],
  async run({ name, version }, context) {
    const state = await context.read();
    const current = writtenDocument(name, state);
    const edits = recentEvents(current.id, state).map(({ id, event, standing }) => ({
      ...{ event: id, version: Number(event.data.version), writer: describeWriter(event), at: event.at },
      /** It came from another clone, too late. */
      lost: standing === 'clash',
      document: { ...current, ...event.data, id: current.id, written: { ...event, event: id } },
    }));
    const wanted = version ? edits.find((edit) => edit.version === version && !edit.lost)?.document : current;
    if (!wanted) throw new Refusal('not-found', `${name} has no version ${version}.`, [`muster doc show ${name}`]);
    return { ...documentView(wanted), text: wanted.text, versions: edits.map(({ document: _, ...edit }) => edit) };
  },
  show: (data) =>
    [
      documentLine(data),
      ...data.versions.flatMap(({ lost, writer, event }) =>
        lost ? `An edit by ${writer} lost to another clone's. Its text: muster show ${event}` : [],
      ),
      '',
      data.text,
    ].join('\n'),
});
