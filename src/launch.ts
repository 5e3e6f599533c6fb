#!/usr/bin/env node
// Runs main.js with the bytecode that the same command compiled last time. Node 20 has no cache of its own for that.
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { musterPlaces } from './host/workspace/places.ts';

const LONG_RUN_SECONDS = 5;
const COMMAND_NAMES = (process.env.MUSTER_COMMAND_NAMES ?? '').split(',');

const main = join(import.meta.dirname, 'main.js');
const args = process.argv.slice(2);
const command = COMMAND_NAMES.findLast((name) => `${args.join(' ')} `.startsWith(`${name} `)) ?? 'help';
const cacheFile = join(musterPlaces(process.env).cache, 'bytecode', command.replaceAll(' ', '-'));
// V8 itself compares only its version, its flags and the length of the source.
const { ino, ctimeMs } = statSync(main);
const stamp = Buffer.from(`${ino}:${ctimeMs}`.padEnd(64));

function readCache() {
  try {
    const bytes = readFileSync(cacheFile);
    return stamp.equals(bytes.subarray(0, stamp.length)) ? bytes.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(exitCode: number) {
  // Only a whole run has compiled what the next one needs, and in a long one V8 throws the start-up's bytecode away.
  if (exitCode !== 0 || args.includes('--help') || process.uptime() > LONG_RUN_SECONDS) return;
  try {
    const draft = `${cacheFile}.${process.pid}`;
    mkdirSync(dirname(cacheFile), { recursive: true, mode: 0o700 });
    writeFileSync(draft, Buffer.concat([stamp, script.createCachedData()]), { flush: true });
    renameSync(draft, cacheFile);
  } catch {
    // Without it the next start is only slower.
  }
}

const cachedData = readCache();
const script = new Script(readFileSync(main, 'latin1'), { filename: main, cachedData });
if (!cachedData || script.cachedDataRejected) process.on('exit', writeCache);
script.runInThisContext()(require, import.meta.dirname);
