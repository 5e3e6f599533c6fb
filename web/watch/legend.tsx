const TITLES = new Map([
  ['planning', 'Planning and other agents'],
  ['worker', 'Worker'],
  ['running', 'Working now'],
  ['reviewer', 'Reviewer'],
  ['gate', 'Gate passed'],
  ['refused', 'Gate refused'],
]);

export const paintOf = (kind: string) => `paint-${TITLES.has(kind) ? kind : 'planning'}`;

export const Legend = ({ kinds }: { kinds: string[] }) => (
  <ul class="legend">
    {[...TITLES]
      .filter(([kind]) => kinds.some((used) => paintOf(used) === paintOf(kind)))
      .map(([kind, title]) => (
        <li key={kind}>
          <i class={paintOf(kind)} />
          {title}
        </li>
      ))}
  </ul>
);
