import { fromJson, toJson } from "@bufbuild/protobuf";
import { type Value, ValueSchema } from "@bufbuild/protobuf/wkt";

/** What a script can be sent. It gets `true` and `false` as 1 and 0. */
export type ScriptValue = number | string | boolean | ScriptValue[] | { [field: string]: ScriptValue };

/** For the `values` of a custom message. */
export function toValues(...plain: ScriptValue[]): Value[] {
  return plain.map((each) => fromJson(ValueSchema, each));
}

export function fromValues(values: Value[]): ScriptValue[] {
  return values.map((each) => toJson(ValueSchema, each) as ScriptValue);
}
