import { indent } from '../../../kernel/text.ts';
import { type Message, readChat } from '../../../steering/talk/history.ts';
import { defineCommand } from '../../command.ts';
import { pageOf, paging, showPage } from '../../paging.ts';

function showMessage({ from, at, text, did = [], failure }: Message) {
  const lines = [...did.map((command) => `$ ${command}`), text, failure && `Cut short: ${failure}`];
  return `${from}  ${at}\n${indent(lines.filter(Boolean).join('\n'))}`;
}

export default defineCommand({
  input: paging(20),
  async run(input, context) {
    const chat = readChat(context).reverse();
    return pageOf(chat.slice(input.offset, input.offset + input.limit), chat.length, input, context);
  },
  show: (page) => showPage(page, showMessage, 'Nothing has been said. To begin: muster talk'),
});
