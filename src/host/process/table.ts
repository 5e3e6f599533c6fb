import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

export interface LiveProcess {
  pid: number;
  parent: number;
  group: number;
  /** Whether its environment holds this `NAME=value`. */
  carries(mark: string): boolean;
}

function readProc(pid: string, file: string) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    // It has ended, or is someone else's.
    return '';
  }
}

function statOf(pid: string) {
  const stat = readProc(pid, 'stat');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0], parent: Number(fields[1]), group: Number(fields[2]), started: Number(fields[19]) };
}

function fromProc(since: number): LiveProcess[] {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      const { state, parent, group, started } = statOf(pid);
      if (!state || state === 'Z' || started < since) return [];
      return { pid: Number(pid), parent, group, carries: (mark) => readProc(pid, 'environ').includes(mark) };
    });
}

function fromPs(): LiveProcess[] {
  const columns = 'pid=,ppid=,pgid=,stat=,command=';
  return execFileSync('/bin/ps', ['-axEww', '-o', columns], { encoding: 'utf8', maxBuffer: Infinity })
    .split('\n')
    .flatMap((line) => {
      const [pid, parent, group, state] = line.trim().split(/\s+/, 4);
      if (!state || state.startsWith('Z')) return [];
      return { pid: Number(pid), parent: Number(parent), group: Number(group), carries: (mark) => line.includes(mark) };
    });
}

/** When a process began, on the clock that `liveProcesses` takes; 0 where that is not known. */
export const startOf = (pid: number) => statOf(String(pid)).started || 0;

/** The running processes, without those known to have begun before `since`. */
export const liveProcesses = (since = 0) => (process.platform === 'linux' ? fromProc(since) : fromPs());
