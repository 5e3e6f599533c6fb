const LARGE_LINES = 800;
const GENERATED = /(?:^|\/)(?:package-lock\.json|pnpm-lock\.yaml|go\.sum|[^/]+\.(?:lock|snap))$/;

const AREAS: [area: string, words: RegExp][] = [
  [
    'authentication',
    /\b(?:o?auth(?:n|z|enticat\w*|ori[sz]\w*)?|log ?in|sign ?in|sessions?|passwords?|permissions?|acl|rbac|jwt|crypto|security)\b/,
  ],
  ['payments', /\b(?:payments?|billing|checkout|invoices?|refunds?|payouts?|stripe|subscriptions?)\b/],
  ['migrations', /\b(?:migrations?|migrate|alembic|sql)\b/],
];

const wordsOf = (path: string) =>
  path
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase();

/** Why a change deserves a second, adversarial review. */
export function riskOf(patch: string, paths: string[]) {
  const areas = AREAS.filter(([, words]) => paths.some((path) => words.test(wordsOf(path)))).map(([area]) => area);
  if (areas.length > 0) return `it touches ${areas.join(' and ')}`;
  const lines = patch.match(/^[+-](?![+-]{2} )/gm)?.length ?? 0;
  return lines > LARGE_LINES ? `it changes ${lines} lines` : undefined;
}

/** Lockfiles and snapshots would crowd out the code. */
export const isWorthReading = (path: string) => !GENERATED.test(path);
