import { DOCUMENTS } from '../../../domain/owner/documents/model.ts';
import { defineCommand } from '../../command.ts';
import { showPage } from '../../paging.ts';
import { listCommand } from '../../records/list.ts';
import { documentLine, documentView } from './view.ts';

export default defineCommand({
  ...listCommand({ noun: 'document', tags: DOCUMENTS, view: documentView, line: documentLine }),
  show: (page) => showPage(page, documentLine, 'No documents. To write one: muster doc set --help'),
});
