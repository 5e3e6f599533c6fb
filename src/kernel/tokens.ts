const PIECE = /[A-Za-z0-9]+| {2,}|[^ ]/gu;
const WORD = /^[A-Z]?[a-z]{1,14}$/;
const UNSPEAKABLE = /[^aeiouy]{4}|[jqxz].*[jqxz]/i;
const ALPHABETIC = /[\u0400-\u045f]/;
const COMMON_CJK = /[\u3000-\u30ff]/;
const ELLIPSIS_PRICE = 3;

function priceOf(piece: string) {
  if (piece[0] === ' ') return Math.ceil(piece.length / 4);
  if (WORD.test(piece) && !UNSPEAKABLE.test(piece)) return Math.ceil((piece.length + 1) / 4);
  const code = piece.codePointAt(0) ?? 0;
  if (code < 0x80) return piece.length;
  if (ALPHABETIC.test(piece)) return 1;
  if (code < 0x800 || COMMON_CJK.test(piece)) return 2;
  return code < 0x10000 ? 3 : 4;
}

/**
 * More tokens than a model's tokenizer is likely to make of the text. Only what reads as a word is cheap: ids, digests
 * and most scripts other than Latin are priced at the worst case, a token for each byte.
 */
export function estimateTokens(text: string) {
  let tokens = 0;
  for (const piece of text.match(PIECE) ?? []) tokens += priceOf(piece);
  return tokens;
}

/** The text on one line, cut so that it costs at most `tokens`. */
export function withinTokens(text: string, tokens: number) {
  const line = text.trim().replace(/\s+/g, ' ');
  let spent = 0;
  let end = 0;
  for (const { 0: piece, index } of line.matchAll(PIECE)) {
    const room = tokens - ELLIPSIS_PRICE - spent;
    const price = priceOf(piece);
    spent += price;
    if (price <= room) end = index + piece.length;
    else if (room > 0 && piece.length > 20) end = index + Math.min(room, piece.length);
    if (spent > tokens) return `${line.slice(0, end)}…`;
  }
  return line;
}
