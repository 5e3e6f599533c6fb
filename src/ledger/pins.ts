import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../kernel/refusal.ts';
import { replaceFile } from './files.ts';
import type { Reader } from './reader.ts';

/** What this clone first accepted as the project and its first owner, and what it has consented to. See `Rules.pin`. */
export type Pins = Record<string, string>;

const pinsFile = (dir: string) => join(dir, 'pins.json');

/** A file that is lost or garbled pins nothing, and is written again from the index. */
export function readPins(dir: string): Pins {
  try {
    return { ...JSON.parse(readFileSync(pinsFile(dir), 'utf8')) };
  } catch (error) {
    if (error instanceof SyntaxError || codeOf(error) === 'ENOENT') return {};
    throw error;
  }
}

export const writePins = (dir: string, pins: Pins) => replaceFile(pinsFile(dir), [`${JSON.stringify(pins)}\n`]);

const countedPins = ({ db }: Reader) => db.all<{ name: string; value: string }>('SELECT * FROM pins');

export const pinsOf = (reader: Reader): Pins => ({
  ...Object.fromEntries(countedPins(reader).map(({ name, value }) => [name, value])),
  ...readPins(reader.dir),
});

/** Whether the index counted an event that the pins now rule out. */
export function pinsHaveChanged(reader: Reader) {
  const pins = pinsOf(reader);
  return countedPins(reader).some(({ name, value }) => pins[name] !== value);
}

/** Call once the events are in the log, so that nothing is pinned for a write that failed. */
export function keepPins(reader: Reader) {
  const kept = readPins(reader.dir);
  if (!reader.readOnly && countedPins(reader).some(({ name }) => !kept[name])) writePins(reader.dir, pinsOf(reader));
}
