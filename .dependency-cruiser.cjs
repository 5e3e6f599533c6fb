// Each layer may import only from those before it. Folders of one layer do not import each other.
const LAYERS = [
  ['kernel'],
  ['ledger'],
  ['domain'],
  ['host'],
  ['agents', 'gate'],
  ['project'],
  ['site'],
  ['runner'],
  ['sync', 'planning'],
  ['steering', 'verdict', 'fleet'],
  ['commands'],
  ['surfaces'],
];

const folders = (names) => `^src/(${names.join('|')})/`;

const inward = LAYERS.flatMap((layer, at) =>
  layer.flatMap((name) => {
    const barred = LAYERS.slice(at)
      .flat()
      .filter((other) => other !== name);
    return barred.length > 0
      ? {
          name: `${name}-points-inward`,
          severity: 'error',
          from: { path: folders([name]) },
          to: { path: folders(barred) },
        }
      : [];
  }),
);

module.exports = {
  forbidden: [
    ...inward,
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    {
      name: 'every-folder-has-a-layer',
      severity: 'error',
      from: { path: '^src/[^/]+/', pathNot: folders(LAYERS.flat()) },
      to: {},
    },
    { name: 'domain-is-pure', severity: 'error', from: { path: '^src/domain/' }, to: { dependencyTypes: ['core'] } },
    {
      name: 'domain-has-no-randomness-files-or-keys',
      severity: 'error',
      from: { path: '^src/domain/' },
      to: { path: '^src/(kernel/(ids|sqlite)|ledger/(?!event\\.ts))', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'sync-loads-the-runner-on-need',
      severity: 'error',
      from: { path: '^src/(sync/|commands/project/sync)' },
      to: { path: '^src/runner/', dynamic: false },
    },
    {
      name: 'surfaces-are-apart',
      severity: 'error',
      from: { path: '^src/surfaces/([^/]+)/' },
      to: { path: '^src/surfaces/', pathNot: '^src/surfaces/$1/' },
    },
    {
      name: 'surfaces-name-no-command',
      severity: 'error',
      from: { path: '^src/surfaces/' },
      to: { path: '^src/commands/[^/]+/' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
