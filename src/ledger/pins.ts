import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** What this clone first accepted as the project and its first owner. See `Rules.pin`. */
export type Pins = Record<string, string>;

const pinsFile = (dir: string) => join(dir, 'pins.json');

export const readPins = (dir: string): Pins =>
  existsSync(pinsFile(dir)) ? JSON.parse(readFileSync(pinsFile(dir), 'utf8')) : {};

export function writePins(dir: string, pins: Pins) {
  writeFileSync(`${pinsFile(dir)}.new`, `${JSON.stringify(pins)}\n`, { flush: true });
  renameSync(`${pinsFile(dir)}.new`, pinsFile(dir));
}
