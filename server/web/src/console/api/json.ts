/** The server's integers have 64 bits. One that a `number` would round is a `bigint`, so that keys and ids stay exact. */
export type Json = null | boolean | number | bigint | string | Json[] | Fields;
export type Fields = { [name: string]: Json | undefined };

declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

export function parse(text: string): unknown {
  // A reviver is slow, and a map of 20,000 objects needs none.
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value, context?: { source: string }) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && context ? BigInt(context.source) : value,
  );
}

export function spell(json: Json, indent?: number): string {
  return JSON.stringify(json, (_, value) => (typeof value === "bigint" ? JSON.rawJSON(`${value}`) : value), indent);
}

export function isRecord(json: Json | undefined): json is Fields {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}
