import * as v from 'valibot';
import { PREDICATE_TYPE } from '../domain/verdict/predicate.ts';
import { canonicalJson } from '../kernel/digest.ts';
import { Refusal } from '../kernel/refusal.ts';
import type { Predicate } from './verdict.ts';

const MOST_DIFFERENCES = 50;

const predicate = v.looseObject({
  type: v.literal(PREDICATE_TYPE),
  head: v.string(),
  units: v.array(v.looseObject({ id: v.string() })),
});
type Claimed = v.InferOutput<typeof predicate>;

const unwrapping = <Outer, Inner>(outer: v.GenericSchema<unknown, Outer>, inner: (value: Outer) => Inner) =>
  v.pipe(outer, v.transform(inner));
const statement = unwrapping(v.object({ predicateType: v.literal(PREDICATE_TYPE), predicate }), (one) => one.predicate);
const payload = v.pipe(
  unwrapping(v.string(), (base64) => Buffer.from(base64, 'base64').toString()),
  v.parseJson(),
  statement,
);
const wrapped = v.union([
  predicate,
  statement,
  unwrapping(v.object({ data: predicate }), ({ data }) => data),
  unwrapping(v.object({ dsseEnvelope: v.object({ payload }) }), (bundle) => bundle.dsseEnvelope.payload),
  unwrapping(v.object({ verificationResult: v.object({ statement }) }), (one) => one.verificationResult.statement),
]);
const file = v.pipe(
  v.string(),
  v.parseJson(),
  v.transform((value) => [value].flat()),
  v.array(wrapped),
  v.nonEmpty(),
);

/** Takes a verdict as Muster prints it, in a Statement or a Sigstore bundle, or as `gh attestation verify` lists them. */
export function predicatesIn(text: string, name: string): Claimed[] {
  const parsed = v.safeParse(file, text, { abortEarly: true });
  if (parsed.success) return parsed.output;
  throw new Refusal('not-a-verdict', `${name} holds no verdict of type ${PREDICATE_TYPE}.`, ['muster verdict --help']);
}

const fieldsOf = ({ units, ...rest }: Claimed) =>
  new Map([
    ...Object.entries(rest).map(([name, value]) => [name, canonicalJson(value)] as const),
    ...units.map(({ id, ...entry }) => [`unit ${id}`, canonicalJson(entry)] as const),
  ]);

export function compare(here: Predicate, claimed: Claimed[]) {
  const own = canonicalJson(here);
  const same = claimed.find((one) => canonicalJson(one) === own);
  const given = same ?? claimed[0] ?? here;
  const [ours, theirs] = same ? [] : [fieldsOf(here), fieldsOf(given)];
  const differing = [...new Set([...(ours?.keys() ?? []), ...(theirs?.keys() ?? [])])].filter(
    (field) => ours?.get(field) !== theirs?.get(field),
  );
  const items = differing
    .slice(0, MOST_DIFFERENCES)
    .map((field) => ({ field, here: ours?.get(field) ?? null, given: theirs?.get(field) ?? null }));
  return { agrees: !!same, head: here.head, givenHead: given.head, differences: { items, total: differing.length } };
}
