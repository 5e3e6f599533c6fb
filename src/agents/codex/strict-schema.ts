/** The part of JSON Schema that matters here. Other keywords are constraints. */
interface Schema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema | Schema[];
  prefixItems?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  enum?: unknown[];
  const?: unknown;
  $ref?: string;
  $defs?: Record<string, Schema>;
  definitions?: Record<string, Schema>;
}

const CONSTRAINT = /^(min|max|exclusive|multipleOf|pattern|format|uniqueItems|default)/;

const isRecord = (value: unknown): value is Record<string, unknown> => value instanceof Object && !Array.isArray(value);
const typeOf = (value: unknown) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);
const valuesOf = (schema: Schema) => ('const' in schema ? [schema.const] : schema.enum);
const nameOf = (ref: string) => ref.split('/').at(-1) ?? '';
const mapValues = <From, To>(record: Record<string, From>, change: (value: From, key: string) => To) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

function choicesOf(schema: Schema): Schema[] | undefined {
  const { type, description: _said, ...rest } = schema;
  const byType = Array.isArray(type) && !valuesOf(schema) ? type.map((one) => ({ ...rest, type: one })) : undefined;
  return schema.anyOf ?? schema.oneOf ?? byType;
}

/** Maps, tuples, intersections and "anything" have no strict form. They travel as JSON in a string. */
function travelsAsText(schema: Schema) {
  if (schema.$ref || choicesOf(schema) || valuesOf(schema)) return false;
  if (schema.type === 'object') return !schema.properties || isRecord(schema.additionalProperties);
  if (schema.type === 'array') return !isRecord(schema.items) || schema.prefixItems !== undefined;
  return schema.type === undefined;
}

function shapeOf(schema: Schema): Schema {
  const values = valuesOf(schema);
  if (values) {
    const types = [...new Set(values.map(typeOf))];
    return { type: types.length === 1 ? types[0] : types, enum: values };
  }
  const choices = choicesOf(schema);
  if (choices) return { anyOf: choices.map(strict) };
  if (schema.type === 'array') return { type: 'array', items: strict(schema.items as Schema) };
  if (!schema.properties) return { type: schema.type };
  const properties = mapValues(schema.properties, (member, key) =>
    schema.required?.includes(key) ? strict(member) : { anyOf: [strict(member), { type: 'null' }] },
  );
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

function strict(schema: Schema): Schema {
  if (schema.$ref) return { $ref: `#/$defs/${nameOf(schema.$ref)}` };
  if (travelsAsText(schema)) return { type: 'string', description: `JSON text that matches ${JSON.stringify(schema)}` };
  const constraints = Object.entries(schema).filter(([keyword]) => CONSTRAINT.test(keyword));
  const notes = constraints.map(([keyword, value]) => `(${keyword}: ${JSON.stringify(value)})`);
  const description = [schema.description ?? '', ...notes].join(' ').trim();
  return { ...shapeOf(schema), ...(description && { description }) };
}

/**
 * OpenAI takes only strict schemas: every member required, no other allowed, and few keywords.
 * Gives that form of an object schema, and `restore`, which turns an answer to it into an answer to the original.
 */
export function strictSchema(root: Schema) {
  const named = { ...root.definitions, ...root.$defs };
  const resolved = (schema: Schema) => (schema.$ref ? (named[nameOf(schema.$ref)] ?? {}) : schema);

  /** Enough to tell the choices of a union apart; the whole answer is validated later. */
  function fits(given: Schema, value: unknown): boolean {
    const schema = resolved(given);
    const byChoice = choicesOf(schema)?.some((choice) => fits(choice, value)) ?? valuesOf(schema)?.includes(value);
    if (byChoice !== undefined) return byChoice;
    if (travelsAsText(schema)) return typeof value === 'string';
    const { properties, required = [], type } = schema;
    if (!properties) return typeOf(value) === (type === 'integer' ? 'number' : type);
    if (!isRecord(value) || !required.every((key) => key in value)) return false;
    return Object.entries(value).every(([key, member]) => {
      const wanted = properties[key];
      return wanted && ((member === null && !required.includes(key)) || fits(wanted, member));
    });
  }

  function restore(given: Schema, value: unknown): unknown {
    const schema = resolved(given);
    const choice = choicesOf(schema)?.find((one) => fits(one, value));
    if (choice) return restore(choice, value);
    if (travelsAsText(schema)) return typeof value === 'string' ? parsedOr(value) : value;
    if (Array.isArray(value) && schema.items) return value.map((item) => restore(schema.items as Schema, item));
    const { properties, required = [] } = schema;
    if (!properties || !isRecord(value)) return value;
    const members = Object.entries(value).flatMap(([key, member]) => {
      const wanted = properties[key];
      if (!wanted) return [[key, member]];
      return member === null && !required.includes(key) && !fits(wanted, null) ? [] : [[key, restore(wanted, member)]];
    });
    return Object.fromEntries(members);
  }

  const $defs = mapValues(named, strict);
  return {
    schema: { ...strict(root), ...(Object.keys($defs).length > 0 && { $defs }) },
    restore: (answer: unknown) => restore(root, answer),
  };
}

function parsedOr(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
