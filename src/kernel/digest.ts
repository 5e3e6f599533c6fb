import canonicalize from 'canonicalize';

// Asked for on use, since a read that hashes nothing should not wait for it to load.
export const sha256 = (content: string | Uint8Array) => process.getBuiltinModule('node:crypto').hash('sha256', content);

/** RFC 8785. */
export const canonicalJson = (value: unknown) => canonicalize(value) ?? 'null';

export const digestOf = (value: unknown) => sha256(canonicalJson(value));
