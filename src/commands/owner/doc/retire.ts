import { documentWritten } from '../../../domain/owner/documents/events.ts';
import { defineCommand } from '../../command.ts';
import { documentLine, documentName, documentView, writtenDocument } from './view.ts';

export default defineCommand({
  input: { name: documentName },
  positionals: ['name'],
  async run({ name }, context) {
    const { state } = await context.write((before) => {
      const { id, version, text } = writtenDocument(name, before);
      return text ? [documentWritten(id, { version: version + 1, text: '' })] : [];
    });
    return documentView(writtenDocument(name, state));
  },
  show: documentLine,
});
