import { mkdirSync } from 'node:fs';
import * as v from 'valibot';
import { resolveCommit } from '../../host/git/objects.ts';
import { EXIT } from '../../kernel/refusal.ts';
import { logDir } from '../../ledger/files.ts';
import type { Context } from '../../project/context.ts';
import { eventsBehind } from '../../sync/past-heads.ts';
import { ACCEPTED } from '../../sync/remote.ts';
import { restore } from '../../sync/restore.ts';
import { acceptedCopy, withSyncLock } from '../../sync/sync.ts';
import { defineCommand } from '../command.ts';
import { described, flag, whole } from '../inputs.ts';
import { damageOf, examine, showDiagnosis } from './diagnosis.ts';

const digest = v.pipe(v.string(), v.regex(/^\s*(sha256:)?[0-9a-f]{64}\s*$/i, 'must be a head: 64 hexadecimal digits'));

async function checkAnchor(context: Context, given: string) {
  const expected = given.trim().toLowerCase().slice(-64);
  const events = await eventsBehind(context, expected);
  return { expected, found: events !== undefined, events };
}

export default defineCommand({
  input: {
    expectHead: v.optional(
      described('A head that some clone once had. Fails unless all its events are still here, unchanged.', digest),
    ),
    setAside: flag('Move lines that hold no event out of streams that no synced copy can mend.'),
    limit: v.optional(whole('How many to list of each kind.', 1, 1_000_000), 20),
  },
  help: `Reads the whole log from its files, verifies every hash, chain and signature, and builds the index anew. What differs
from the last sync is restored, and the damaged file is kept. Exits 1 if damage remains or the expected head is not found.`,
  async run({ expectHead, setAside, limit }, context) {
    const { repository, location } = context;
    if (await resolveCommit(repository, ACCEPTED)) mkdirSync(logDir(location.stateDir), { recursive: true });
    const { ledger } = context;
    const found = damageOf(await ledger.rebuild());
    // Before any repair, which would hide the very rewrite that an anchor is there to show.
    const anchor = expectHead ? await checkAnchor(context, expectHead) : undefined;
    const restored = await withSyncLock(context, async () => {
      const copy = await acceptedCopy(context);
      return ledger.exclusively((state) => restore(repository, copy, state, setAside));
    });
    const state = await (restored.length > 0 ? ledger.rebuild() : ledger.read());
    return {
      ...examine(state, limit),
      anchor,
      restored: restored.map((stream) => ({
        ...stream,
        damage: found.filter(({ file }) => file === stream.file).slice(0, limit),
      })),
    };
  },
  show: (diagnosis) => showDiagnosis(diagnosis),
  exit: ({ damage, anchor }) => (damage.total > 0 || anchor?.found === false ? EXIT.refused : EXIT.done),
});
