const WRAPPER = 'muster_answer';

/** Model APIs take only an object at the top of a schema, so any other answer travels as the one member of an object. */
export function asObjectSchema(schema: object): { schema: object; unwrap(answer: unknown): unknown } {
  if ('type' in schema && schema.type === 'object' && 'properties' in schema) {
    return { schema, unwrap: (answer: unknown) => answer };
  }
  const { $defs, definitions, ...inner } = schema as Record<string, unknown>;
  return {
    schema: { type: 'object', properties: { [WRAPPER]: inner }, required: [WRAPPER], $defs, definitions },
    unwrap: (answer: unknown) => (answer instanceof Object && WRAPPER in answer ? answer[WRAPPER] : answer),
  };
}
