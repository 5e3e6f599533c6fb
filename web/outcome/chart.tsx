import type { DataOf } from '../link/commands.ts';
import { number } from '../parts/format.ts';
import { LineChart } from '../parts/line-chart.tsx';

export function OutcomeChart({ outcome, ...look }: { outcome: DataOf<'outcome'>; height: number; bare?: boolean }) {
  const points = outcome.measurements.flatMap(({ at, value }) =>
    value === undefined ? [] : { at: Date.parse(at), value },
  );
  if (points.length < (look.bare ? 2 : 1)) return null;
  return (
    <LineChart
      label="The outcome over time"
      points={points}
      target={outcome.measure?.target}
      format={number}
      {...look}
    />
  );
}
