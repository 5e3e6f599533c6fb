import * as v from 'valibot';
import { expect, test } from 'vitest';
import { answerSchemaOf } from '../ask.ts';
import { asObjectSchema } from '../object-schema.ts';
import { strictSchema } from './strict-schema.ts';

const tree: any = v.object({ name: v.optional(v.string()), children: v.array(v.lazy(() => tree)) });
const everything = v.object({
  title: v.pipe(v.string(), v.maxLength(80), v.description('A short title.')),
  priority: v.optional(v.pipe(v.number(), v.integer()), 0),
  parent: v.nullish(v.string()),
  steps: v.array(
    v.variant('kind', [
      v.object({ kind: v.literal('check'), note: v.optional(v.string()) }),
      v.object({ kind: v.literal('ask'), note: v.nullable(v.string()) }),
    ]),
  ),
  byLayer: v.record(v.string(), v.number()),
  pair: v.optional(v.tuple([v.string(), v.number()])),
  anything: v.unknown(),
  tree,
});

/** The rules that OpenAI documents for strict schemas. */
function expectStrict(schema: any) {
  const {
    type,
    properties,
    required,
    additionalProperties,
    items,
    anyOf,
    $ref,
    $defs = {},
    description: _,
    enum: __,
    ...rest
  } = schema;
  expect(rest).toEqual({});
  expect([type, anyOf, $ref].filter(Boolean)).toHaveLength(1);
  if (type === 'object') expect([required, additionalProperties]).toEqual([Object.keys(properties), false]);
  if (type === 'array') expectStrict(items);
  for (const inner of [...Object.values({ ...properties, ...$defs }), ...(anyOf ?? [])]) expectStrict(inner);
}

test('any schema becomes a strict one, and its answers are turned back', () => {
  const { schema, restore } = strictSchema(answerSchemaOf(everything));
  expectStrict(schema);
  expect(schema.properties?.title.description).toBe('A short title. (maxLength: 80)');
  const answer = restore({
    title: 'null',
    priority: null,
    parent: null,
    steps: [
      { kind: 'check', note: null },
      { kind: 'ask', note: null },
    ],
    byLayer: '{"backend": 2}',
    pair: '["a", 1]',
    anything: '{"a": null}',
    tree: { name: 'top', children: [{ name: null, children: [] }] },
  });
  expect(answer).toStrictEqual({
    title: 'null',
    parent: null,
    steps: [{ kind: 'check' }, { kind: 'ask', note: null }],
    byLayer: { backend: 2 },
    pair: ['a', 1],
    anything: { a: null },
    tree: { name: 'top', children: [{ children: [] }] },
  });
  expect(v.is(everything, answer)).toBe(true);
});

test('an answer that is no object travels inside one', () => {
  const wrapped = asObjectSchema(answerSchemaOf(v.array(tree)));
  const { schema, restore } = strictSchema(wrapped.schema);
  expectStrict(schema);
  expect(schema.type).toBe('object');
  expect(wrapped.unwrap(restore({ muster_answer: [{ name: null, children: [] }] }))).toEqual([{ children: [] }]);
});

test('an answer of the wrong shape is left for validation to name', () => {
  const wrong = { title: null, steps: [{ kind: 'other' }, 4], byLayer: '{broken', extra: null };
  expect(strictSchema(answerSchemaOf(everything)).restore(wrong)).toEqual(wrong);
});
