import { Graph as Layout, layout } from '@dagrejs/dagre';
import { useMemo } from 'preact/hooks';
import type { Card } from '../../src/commands/ui/card.ts';
import { useQuery } from '../link/query.ts';
import { route } from '../link/route.ts';
import { Empty, Refusal, Scroller, Section } from '../parts/basics.tsx';
import { number } from '../parts/format.ts';
import { UnitCard } from './status.tsx';

const [WIDTH, HEIGHT] = [244, 100];

function arrange(edges: [from: string, to: string][]) {
  const graph = new Layout().setGraph({ rankdir: 'LR', nodesep: 14, ranksep: 56 }).setDefaultEdgeLabel(() => ({}));
  for (const id of new Set(edges.flat())) graph.setNode(id, { width: WIDTH, height: HEIGHT });
  for (const [from, to] of edges) graph.setEdge(from, to);
  layout(graph);
  return graph;
}

/** From side to side of the two cards, by way of the bends that keep it clear of others. */
function pathOf(graph: Layout, from: string, to: string) {
  const [start, end] = [graph.node(from), graph.node(to)];
  const bends: { x: number; y: number }[] = graph.edge(from, to).points.slice(2, -2);
  const beside = bends.flatMap(({ x, y }, at) =>
    at % 2 ? [] : [-1, 1].map((side) => ({ x: x + (side * WIDTH) / 2, y })),
  );
  let last = { x: start.x + WIDTH / 2, y: start.y };
  let path = `M${last.x},${last.y}`;
  for (const next of [...beside, { x: end.x - WIDTH / 2 - 2, y: end.y }]) {
    const middle = (last.x + next.x) / 2;
    path += `C${middle},${last.y} ${middle},${next.y} ${next.x},${next.y}`;
    last = next;
  }
  return path;
}

function Drawing({ cards }: { cards: Card[] }) {
  const byId = new Map(cards.map((card) => [card.id, card]));
  const edges = cards.flatMap(({ id, after }) =>
    after.filter((from) => byId.has(from)).map((from): [string, string] => [from, id]),
  );
  const graph = useMemo(() => arrange(edges), [edges.join()]);
  const { width, height } = graph.graph();
  const alone = cards.filter(({ id }) => !graph.hasNode(id));
  return (
    <>
      {edges.length > 0 && (
        <Scroller class="graph" label="Dependency graph">
          <div style={{ width: `${width}px`, height: `${height}px` }}>
            <svg
              width={width}
              height={height}
              role="img"
              aria-label="Arrows lead from a unit to those that come after it"
            >
              <marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5">
                <path d="M0 0l8 4-8 4z" />
              </marker>
              {edges.map(([from, to]) => (
                <path
                  key={from + to}
                  class={byId.get(from)?.status === 'done' ? 'edge' : 'edge unmet'}
                  d={pathOf(graph, from, to)}
                  marker-end="url(#tip)"
                />
              ))}
            </svg>
            {cards.flatMap((card) => {
              const node = graph.node(card.id);
              if (!node) return [];
              return (
                <div
                  key={card.id}
                  class="node"
                  style={{ left: `${node.x - WIDTH / 2}px`, top: `${node.y - HEIGHT / 2}px` }}
                >
                  <UnitCard card={card} />
                </div>
              );
            })}
          </div>
        </Scroller>
      )}
      {alone.length > 0 && (
        <Section title="With no dependency here">
          <div class="card-grid">
            {alone.map((card) => (
              <UnitCard key={card.id} card={card} />
            ))}
          </div>
        </Section>
      )}
    </>
  );
}

export function Graph() {
  const { of } = route.use().query;
  const { data, error } = useQuery('watch graph', { id: of });
  if (!data) return <Refusal error={error} />;
  if (data.total === 0)
    return (
      <Empty icon="watch" title="No units to draw" command="muster work link <id> --after <id>">
        Units appear here with an arrow to each one that waits for them.
      </Empty>
    );
  return (
    <div class="page wide">
      {(of || data.total > data.items.length) && (
        <p class="muted">
          {number(data.items.length)} of {number(data.total)} units{of && ` around ${of}`}.{' '}
          {of ? <a href="#/watch/graph">Show current work</a> : 'Open a unit or a brief for its own graph.'}
        </p>
      )}
      <Drawing cards={data.items} />
    </div>
  );
}
