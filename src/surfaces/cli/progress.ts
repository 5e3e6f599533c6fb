import { printable } from '../../kernel/text.ts';

const CLEAR_BELOW = '\x1b[J';
const NO_WRAP = '\x1b[?7l';
const WRAP = '\x1b[?7h';

/** Lines that scroll by on stderr and, at a terminal, a block below them that is drawn again in place. */
export function createProgress() {
  let block: string[] = [];
  const erase = () => (block.length > 0 ? `\x1b[${block.length}A\r${CLEAR_BELOW}` : '');
  // With wrapping off each line takes one row, however wide its characters are.
  const draw = () => (block.length > 0 ? `${NO_WRAP}${block.join('\n')}\n${WRAP}` : '');
  return {
    say: (text: string) => void process.stderr.write(`${erase()}${printable(text)}\n${draw()}`),
    showLive(given: string[], form?: 'prose') {
      if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
      const row = new RegExp(`.{1,${process.stderr.columns || 80}}`, 'gu');
      const lines = form ? given.flatMap((line) => line.match(row) ?? '') : given;
      const erased = erase();
      const rows = Math.max(2, (process.stderr.rows || 24) - 2);
      block = lines.slice(-rows).map((line) => printable(line).replaceAll('\n', ' '));
      process.stderr.write(erased + draw());
    },
  };
}
