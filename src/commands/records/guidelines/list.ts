import { type GuidelineKind, guidelineView } from '../../../domain/records/guidelines/model.ts';
import { listCommand } from '../list.ts';
import { guidelineLine } from './result.ts';

export default ({ noun, all, inForce }: GuidelineKind) =>
  listCommand({ noun, tags: { all, kept: inForce }, reverse: true, view: guidelineView, line: guidelineLine });
