// Crockford's alphabet: no i, l, o or u to misread.
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** Sixty random bits: among a million ids, the chance of any collision is under one in two million. */
export const randomId = (prefix: string, length = 12) =>
  `${prefix}-${Array.from(process.getBuiltinModule('node:crypto').randomBytes(length), (byte) => ALPHABET[byte % 32]).join('')}`;
