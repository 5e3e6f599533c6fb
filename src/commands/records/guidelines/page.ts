import { describeWriter, find } from '../../../domain/kind.ts';
import { DECISION, type Guideline, guidelineKindOf, guidelineView } from '../../../domain/records/guidelines/model.ts';
import type { View } from '../../../ledger/rules.ts';
import { definePage, factLines } from '../page.ts';
import { guidelineLine, guidelineResult } from './result.ts';

const MOST_EACH_WAY = 25;

function follow(from: Guideline, link: 'supersedes' | 'supersededBy', view: View) {
  const chain: Guideline[] = [];
  for (let id = from[link]; id && chain.length < MOST_EACH_WAY; id = chain.at(-1)?.[link]) {
    const next = view.get<Guideline>(id);
    if (!next) break;
    chain.push(next);
  }
  return chain;
}

export const guidelinePage = definePage({
  read(id, state) {
    const kind = guidelineKindOf(id) ?? DECISION;
    const own = find(state, kind, id);
    const lineage = [...follow(own, 'supersedes', state).reverse(), own, ...follow(own, 'supersededBy', state)];
    return {
      ...guidelineResult(kind, id, state),
      kind: kind.noun,
      confirmed: own.confirmed,
      retired: own.retired,
      lineage: lineage.map((one) => guidelineView(one, state)),
    };
  },
  show: ({ id, kind, status, text, why, writer, at, confirmed, retired, lineage, next }) =>
    [
      `${id}  ${text}`,
      `${status} ${kind}; written by ${writer} on ${at.slice(0, 10)}`,
      ...factLines({
        Why: why,
        Confirmed: confirmed && `by ${describeWriter(confirmed)} on ${confirmed.at.slice(0, 10)}`,
        Retired: retired?.why,
        'For the owner': next,
      }),
      ...(lineage.length > 1 ? ['Lineage, oldest first:', ...lineage.map((one) => `  ${guidelineLine(one)}`)] : []),
    ].join('\n'),
});
