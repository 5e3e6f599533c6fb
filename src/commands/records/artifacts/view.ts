import { find, prefixOf, resolveId } from '../../../domain/kind.ts';
import { ARTIFACT, ARTIFACTS, type Artifact } from '../../../domain/records/artifacts/model.ts';
import { MILESTONE } from '../../../domain/records/goals/model.ts';
import { UNIT } from '../../../domain/work/model.ts';
import { indent, oneLine } from '../../../kernel/text.ts';
import { fileState } from '../../../ledger/files.ts';
import type { Reader } from '../../../ledger/reader.ts';
import { storedFile } from '../../../project/store-paths.ts';
import { showPage } from '../../paging.ts';
import { definePage, FIRST_ROWS, factLines, partOf } from '../page.ts';

export function describeBytes(bytes: number) {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10));
  return power === 0 ? `${bytes} B` : `${(bytes / 1024 ** power).toFixed(1)} ${' KMG'[power]}iB`;
}

export const resolveHolder = (state: Reader, typed: string) =>
  resolveId(state, prefixOf(typed.trim().toLowerCase()) === MILESTONE.prefix ? MILESTONE : UNIT, typed);

function statusOf({ file, pruned }: Artifact, stateDir: string) {
  if (!file) return 'link';
  if (pruned) return 'pruned';
  return fileState(storedFile(stateDir, file.digest))?.size === file.bytes ? 'stored' : 'absent';
}

export const artifactView = (artifact: Artifact, { dir }: Reader) => ({
  id: artifact.id,
  kind: artifact.kind,
  name: artifact.name,
  for: artifact.for,
  status: statusOf(artifact, dir),
  url: artifact.url,
  digest: artifact.file?.digest,
  bytes: artifact.file?.bytes,
});

export function artifactLine({ id, kind, name, status, url, bytes = 0, for: holder }: ReturnType<typeof artifactView>) {
  const where = { link: url === name ? '' : url, pruned: 'pruned', absent: 'not in this clone' }[status as string];
  const remarks = [where ?? describeBytes(bytes), holder && `for ${holder}`].filter(Boolean).join('; ');
  return `${id}  ${kind.padEnd(8)}  ${url === name ? url : oneLine(name)}${remarks && ` (${remarks})`}`;
}

export function attachmentsOf(id: string, state: Reader) {
  const items = state.list<Artifact>(ARTIFACTS.of(id), FIRST_ROWS).map((one) => artifactView(one, state));
  return partOf(items, state.count(ARTIFACTS.of(id)), FIRST_ROWS, `muster artifact list --for ${id}`);
}

export const attachmentLines = (attachments: ReturnType<typeof attachmentsOf>) =>
  attachments.total > 0
    ? ['Attached:', indent(showPage(attachments, (one) => artifactLine({ ...one, for: undefined }), ''))]
    : [];

export const artifactPage = definePage({
  read: (id, state) => artifactView(find(state, ARTIFACT, id), state),
  show: (artifact) =>
    [
      artifactLine(artifact),
      ...factLines({
        'SHA-256': artifact.digest,
        Next: artifact.status === 'stored' && `muster artifact open ${artifact.id}`,
      }),
    ].join('\n'),
});
