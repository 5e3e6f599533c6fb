import * as v from 'valibot';
import { version } from '../../package.json';
import { objectId } from '../domain/fields.ts';
import { projectOf } from '../domain/project/model.ts';
import type { Remote } from '../host/git/remotes.ts';
import type { Context } from '../project/context.ts';
import { machineKey } from '../project/owner-key.ts';
import type { Cargo } from './cargo.ts';
import { createSeal } from './seal.ts';
import type { Server } from './temporal/server.ts';

const MOST_INLINE_BYTES = 32 * 1024;

const folder = v.pipe(v.string(), v.regex(/^\w+\/[\w-]+$/));
/** All that Temporal ever holds: a sealed letter or, for a long one, the commit that holds it. */
const packetSchema = v.union([v.object({ folder, sealed: v.string() }), v.object({ folder, parcel: objectId })]);

export const folderOf = (packet: unknown) => (v.is(packetSchema, packet) ? packet.folder : undefined);

export interface Machine {
  key: string;
  name: string;
}

/** How the enrolled machines of one project write to each other. */
export async function openPost(context: Context, server: Server, remote: Remote) {
  const key = machineKey(context.session);
  const project = projectOf(await context.read()).identity ?? '';
  const seal = createSeal(key, project);
  const machines = async () => projectOf(await context.read()).machines;

  async function enrolled(id: string): Promise<Machine | undefined> {
    const all = await machines();
    return Object.hasOwn(all, id) ? { key: id, name: all[id]?.name ?? id } : undefined;
  }

  return {
    ...{ context, server, remote, project, enrolled },
    self: key.id,
    /** Another version of Muster might mean something else by the same job. */
    queue: (name: string) => `muster/${version}/${project}/${name}`,

    /** With no `to`, every enrolled machine can read it. */
    async write(about: string, value: object, cargo: Cargo, to?: string) {
      const { folder } = cargo;
      const sealed = await seal.close(about, value, to ? [to] : Object.keys(await machines()));
      return sealed.length > MOST_INLINE_BYTES ? { folder, parcel: await cargo.sendText(sealed) } : { folder, sealed };
    },

    /** Undefined unless an enrolled machine wrote it, for this one. */
    async read<Value>(about: string, packet: unknown, cargo: Cargo) {
      if (!v.is(packetSchema, packet)) return undefined;
      const sealed = 'sealed' in packet ? packet.sealed : await cargo.receiveText(packet.parcel);
      const opened = await seal.open(about, sealed ?? '');
      const from = opened && (await enrolled(opened.from));
      return from && { from, value: opened.value as Value };
    },
  };
}

export type Post = Awaited<ReturnType<typeof openPost>>;
