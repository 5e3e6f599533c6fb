const RING = 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2Z';
const TICKED = `${RING}M5.5 8.2l1.8 1.8 3.2-3.7`;

const PATHS = {
  inbox: 'M2 9l1.8-5.5h8.4L14 9v4H2V9Zm0 0h3.5l1 1.5h3l1-1.5H14',
  watch: 'M2.5 2.5h3v11h-3zM6.5 2.5h3v7h-3zM10.5 2.5h3v9h-3z',
  talk: 'M2.5 3h11v8H8l-3 2.5V11H2.5z',
  know: 'M8 4c-1.5-1-3.5-1.2-5.5-1v9.5c2-.2 4 0 5.5 1 1.5-1 3.5-1.2 5.5-1V3c-2-.2-4 0-5.5 1Zm0 0v9.5',
  outcome: `${RING}M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z`,
  trust: 'M8 2l5 1.8v4C13 11 10.8 13 8 14c-2.8-1-5-3-5-6.2v-4z',
  chevrons: 'M5.5 6 8 3.5 10.5 6M5.5 10 8 12.5 10.5 10',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9Zm3.3 7.8 3.2 3.2',
  close: 'm4 4 8 8m0-8-8 8',
  check: 'm3.5 8.5 3 3 6-7',
  arrow: 'M3 8h10M9.5 4.5 13 8l-3.5 3.5',
  theme: 'M13 9.5A5.5 5.5 0 1 1 6.5 3 4.5 4.5 0 0 0 13 9.5Z',
  key: 'M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 4.9-.7',
  lock: 'M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5',
  proposed: RING,
  next: RING,
  active: RING,
  blocked: `${RING}M6.5 6v4M9.5 6v4`,
  stopped: `${RING}M8 5v3.5M8 10.8v.1`,
  proven: TICKED,
  done: TICKED,
  retired: `${RING}M4 12l8-8`,
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class={`icon icon-${name}`} viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
    <path d={PATHS[name]} />
    {name === 'active' && <path d="M8 4.2a3.8 3.8 0 0 1 0 7.6Z" fill="currentcolor" stroke="none" />}
  </svg>
);
