import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { liveProcesses } from './table.ts';

/** The processes that came from one start. An orphan in a session of its own is known only by its inherited mark. */
export interface Family {
  /** A `NAME=value` in their environment. */
  mark: string;
  /** The process group of the first. */
  group?: number;
  since?: number;
}

/** A negative id is a process group. */
export function sendSignal(id: number, signal: NodeJS.Signals) {
  try {
    process.kill(id, signal);
  } catch {
    // It has already ended.
  }
}

export function membersOf({ mark, group, since }: Family) {
  const live = liveProcesses(since).filter(({ pid }) => pid !== process.pid);
  const members = new Set(live.filter((one) => one.group === group || one.carries(mark)));
  for (const member of members) for (const one of live) if (one.parent === member.pid) members.add(one);
  return [...members];
}

// A process stuck in the kernel, or one that became another user's, cannot be ended and must not hold up the run.
const MOST_ROUNDS = 100;

export async function endFamily(family: Family) {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const members = membersOf(family);
    if (members.length === 0) return;
    for (const { pid } of members) sendSignal(pid, 'SIGKILL');
    await sleep(2 + round);
  }
}

// The mark arrives on stdin, so that the script does not find itself. A second line dismisses it.
const WATCH = `read -r mark; read -r dismissed && exit
for round in 1 2 3; do
  if [ -e /proc/self/environ ]; then pids=$(grep -lsF -e "$mark" /proc/[0-9]*/environ | cut -d/ -f3)
  else pids=$(ps -axEww -o pid=,command= | while read -r pid rest; do case $rest in *"$mark"*) echo $pid;; esac; done)
  fi
  [ -n "$pids" ] || exit
  for pid in $pids; do kill -9 -$pid $pid; done
done`;

/** Ends the marked processes if this one dies, however it dies. Returns the way to call that off. */
export function endWithThisProcess(mark: string) {
  const watcher = spawn('/bin/sh', ['-c', WATCH], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watcher.on('error', () => {}).unref();
  (watcher.stdin as Socket).on('error', () => {}).unref();
  watcher.stdin.write(`${mark}\n`);
  return () => void watcher.stdin.end('\n');
}
