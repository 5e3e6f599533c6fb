import { clock, moment } from './format.ts';
import { useWidth } from './width.ts';

export interface Point {
  at: number;
  value: number;
}

interface Props {
  label: string;
  points: Point[];
  target?: number | undefined;
  format(value: number): string;
  height: number;
  /** The line alone, with no axes. */
  bare?: boolean;
}

/** Round values that enclose the range. */
function ticksOver(low: number, high: number) {
  const rough = (high - low || Math.abs(high) || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((times) => times * power >= rough) ?? 10) * power;
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - first + 1) }, (_, n) => (first + n) * step);
}

export function LineChart({ label, points, target, format, height, bare }: Props) {
  const { ref, width } = useWidth();
  const values = [...points.map(({ value }) => value), ...(target === undefined ? [] : [target])];
  const ticks = ticksOver(Math.min(...values), Math.max(...values));
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const [from = 0, to = 0] = [points[0]?.at, points.at(-1)?.at];
  const [left, right, top, bottom] = bare ? [3, width - 4, 3, height - 3] : [56, width - 20, 28, height - 34];
  const x = (at: number) => (to > from ? left + ((at - from) / (to - from)) * (right - left) : right);
  const y = (value: number) => bottom - ((value - low) / (high - low)) * (bottom - top);
  const line = points.map(({ at, value }) => `${x(at)},${y(value)}`).join(' ');
  const time = to - from < 3_600_000 ? clock : moment;
  return (
    <div ref={ref} class={bare ? 'chart' : 'chart panel'}>
      <svg width={width} height={height} role="img" aria-label={label}>
        {!bare &&
          ticks.map((tick) => (
            <g key={tick}>
              <line class="grid" x1={left} x2={right} y1={y(tick)} y2={y(tick)} />
              <text x={left - 10} y={y(tick) + 4} text-anchor="end">
                {format(tick)}
              </text>
            </g>
          ))}
        {target !== undefined && <line class="target" x1={left} x2={right} y1={y(target)} y2={y(target)} />}
        <polygon class="area" points={`${x(from)},${bottom} ${line} ${x(to)},${bottom}`} />
        <polyline class="line" points={line} />
        {(bare || points.length > 15 ? points.slice(-1) : points).map(({ at, value }) => (
          <circle key={at} class="dot" cx={x(at)} cy={y(value)} r={bare ? 2.5 : 3.5}>
            <title>{`${format(value)}, ${moment(at)}`}</title>
          </circle>
        ))}
        {!bare && (
          <>
            {target !== undefined && (
              <text class="target" x={left + 4} y={y(target) - 6}>
                Target {format(target)}
              </text>
            )}
            <text x={left} y={height - 12}>
              {to > from && time(from)}
            </text>
            <text x={right} y={height - 12} text-anchor="end">
              {time(to)}
            </text>
          </>
        )}
      </svg>
    </div>
  );
}
