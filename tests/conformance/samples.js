// Messages that are made up from the schema, so that a new field is tested from the day that it is added.
import { protobuf } from "./reference.js";

const { ScalarType } = protobuf;
const signed32 = [1, -1, 0, 2 ** 31 - 1, -(2 ** 31), 300];
const signed64 = ["1", "-1", "0", "9223372036854775807", "-9223372036854775808", "4294967296"];
const scalars = {
  [ScalarType.BOOL]: [true, false],
  [ScalarType.INT32]: signed32,
  [ScalarType.SINT32]: signed32,
  [ScalarType.UINT32]: [1, 0, 127, 128, 2 ** 32 - 1],
  [ScalarType.INT64]: signed64,
  [ScalarType.SINT64]: signed64,
  [ScalarType.UINT64]: ["1", "0", "18446744073709551615"],
  [ScalarType.FLOAT]: [0.5, 0, -15.375],
  [ScalarType.DOUBLE]: [0.1, 0, -2.5, 2 ** 53],
  [ScalarType.STRING]: ["a", "", "路人甲 🙂", 'two "lines"\n\\', "x".repeat(200)],
  [ScalarType.BYTES]: ["AP8=", ""],
};
const scriptValues = [
  0,
  -7,
  2 ** 53,
  "",
  "worm",
  true,
  false,
  [],
  [1, ["two"]],
  {},
  { name: "Ann", "a b": { c: [3] } },
];
const deepest = 4;
/** Enough for each field to have each of its values, and each oneof each of its fields. */
const variants = 12;

function pick(choices, variant) {
  return choices[variant % choices.length];
}

function single({ scalar, message }, variant, depth) {
  if (!message) return pick(scalars[scalar], variant);
  return message.typeName === "google.protobuf.Value"
    ? pick(scriptValues, variant)
    : filled(message, variant, depth + 1);
}

function contentOf(field, variant, depth) {
  const pair = () => [0, 1].map((index) => single(field, variant + index, depth));
  if (field.fieldKind === "list") return pair();
  if (field.fieldKind === "map") return Object.fromEntries(pair().map((value, index) => [`key${index}`, value]));
  return single(field, variant, depth);
}

function filled(schema, variant, depth) {
  if (depth > deepest) return {};
  const fields = schema.fields.filter((field) => !field.oneof || field === pick(field.oneof.fields, variant));
  // Neighbours differ, so that two which are swapped are noticed.
  return Object.fromEntries(fields.map((field) => [field.jsonName, contentOf(field, variant + field.number, depth)]));
}

/** Of each kind that a `ClientMessage` or a `ServerMessage` has. */
export function samplesOf(schema) {
  const all = schema.fields.flatMap(({ jsonName, message }) =>
    Array.from({ length: variants }, (_, variant) => JSON.stringify({ [jsonName]: filled(message, variant, 1) })),
  );
  return [...new Set(all)].map((each) => JSON.parse(each));
}
