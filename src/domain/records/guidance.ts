import type { Reader } from '../../ledger/reader.ts';

/** What the project has settled, as Markdown for a prompt. Empty when there is nothing. */
export const guidanceFor = (_state: Reader, _topic: string, _maxTokens = 1500) => '';
