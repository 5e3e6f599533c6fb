import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';

export const sha256 = (content: string | Uint8Array) => hash('sha256', content);

/** RFC 8785. */
export const canonicalJson = (value: unknown) => canonicalize(value) ?? 'null';

export const digestOf = (value: unknown) => sha256(canonicalJson(value));
