import type { Kind, Stamp } from '../../kind.ts';

/** In the order that pages list them. */
export const ARTIFACT_KINDS = ['brief', 'pr', 'resource', 'doc'] as const;

/** A stored file or a link. No rule reads one, so it is never evidence. */
export interface Artifact {
  id: string;
  kind: (typeof ARTIFACT_KINDS)[number];
  name: string;
  /** The unit or milestone that it is attached to. */
  for?: string;
  url?: string;
  file?: { digest: string; bytes: number };
  added: Stamp;
  order: string;
  pruned?: Stamp;
}

export const ARTIFACT: Kind<Artifact> = { prefix: 'a', noun: 'artifact', listedBy: 'muster artifact list' };

export const ARTIFACTS = { all: 'artifacts', links: 'artifacts:links', of: (record: string) => `attached/${record}` };

/** Records of any kind that need these stored bytes. Pruning leaves the bytes while there is one. */
export const needing = (digest: string) => `needs/${digest}`;
