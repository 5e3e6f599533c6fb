import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Activity } from '../agents/types.ts';
import type { Unit } from '../domain/work/model.ts';
import { maskCredentials } from '../kernel/credentials.ts';
import { describeDuration } from '../kernel/spend.ts';
import { clip, oneLine } from '../kernel/text.ts';
import { activityFile } from '../site/presence.ts';
import type { Site } from '../site/site.ts';

const ACTIVITY_BYTES = 1024 * 1024;

interface Row {
  title: string;
  doing: string;
  since: number;
  noted: number;
}

/** Tells the person at the terminal what each unit is doing, and leaves the same where a dashboard can follow it. */
export function createProgress({ context, id: run }: Site) {
  const { session, ledger } = context;
  const rows = new Map<string, Row>();
  const awaited = new Set<string>();

  function doing(id: string, text: string, kind: Activity['kind'] | 'step' = 'step') {
    const row = rows.get(id);
    if (!row) return;
    const masked = clip(maskCredentials(text), 2000);
    row.doing = oneLine(masked, 80);
    const line = `${JSON.stringify({ at: Date.now(), kind, text: masked })}\n`;
    const file = activityFile(ledger.dir, run, id);
    const afresh = row.noted === 0 || row.noted > ACTIVITY_BYTES;
    try {
      if (afresh) mkdirSync(dirname(file), { recursive: true });
      (afresh ? writeFileSync : appendFileSync)(file, line);
      row.noted = (afresh ? 0 : row.noted) + line.length;
    } catch {
      // Only for onlookers; a full disk is reported by the next write to the ledger.
    }
  }

  return {
    doing,
    /** A turn in a unit's story, which stays on the screen. */
    tell(unit: Pick<Unit, 'id' | 'outcome'>, text: string) {
      if (!rows.has(unit.id))
        rows.set(unit.id, { title: oneLine(unit.outcome, 40), doing: '', since: Date.now(), noted: 0 });
      doing(unit.id, text);
      session.say(`${unit.id}  ${oneLine(unit.outcome, 40)}: ${text}`);
    },
    /** Says it once for each unit, so that a run with nothing else to do does not seem to hang. */
    waitFor(ids: string[]) {
      const fresh = ids.filter((id) => !awaited.has(id));
      for (const id of fresh) awaited.add(id);
      if (fresh.length > 0) session.say(`Another run has ${fresh.join(', ')}. This one ends when that work does.`);
    },
    draw(ids: string[], footer: string) {
      const shown = ids.flatMap((id) => rows.get(id) ?? []);
      const lines = shown.map(
        (row) => `  ${row.title.padEnd(40)}  ${describeDuration(Date.now() - row.since).padStart(11)}  ${row.doing}`,
      );
      session.showLive?.(['', ...lines, `  ${footer}`]);
    },
    clear: () => session.showLive?.([]),
  };
}

export type Progress = ReturnType<typeof createProgress>;
