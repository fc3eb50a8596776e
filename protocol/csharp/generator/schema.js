// Reads a .proto file into what the generator needs to know of it, under the names that C# will have.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const require = createRequire(new URL("../../typescript/", import.meta.url));
const { fromBinary } = require("@bufbuild/protobuf");
const {
  FieldDescriptorProto_Label: Label,
  FieldDescriptorProto_Type: Type,
  FileDescriptorSetSchema,
} = require("@bufbuild/protobuf/wkt");

export const wireType = { varint: 0, fixed64: 1, delimited: 2, fixed32: 5 };

/** `codec` is the method of `ProtoReader` and `ProtoWriter` for it. */
const scalars = {
  [Type.BOOL]: { name: "bool", codec: "Bool", wire: wireType.varint },
  [Type.INT32]: { name: "int", codec: "Int32", wire: wireType.varint },
  [Type.INT64]: { name: "long", codec: "Int64", wire: wireType.varint },
  [Type.UINT32]: { name: "uint", codec: "UInt32", wire: wireType.varint },
  [Type.UINT64]: { name: "ulong", codec: "UInt64", wire: wireType.varint },
  [Type.SINT32]: { name: "int", codec: "SInt32", wire: wireType.varint },
  [Type.SINT64]: { name: "long", codec: "SInt64", wire: wireType.varint },
  [Type.FLOAT]: { name: "float", codec: "Float", wire: wireType.fixed32 },
  [Type.DOUBLE]: { name: "double", codec: "Double", wire: wireType.fixed64 },
  [Type.STRING]: { name: "string", codec: "String", wire: wireType.delimited, empty: '""' },
  [Type.BYTES]: { name: "byte[]", codec: "Bytes", wire: wireType.delimited, empty: "System.Array.Empty<byte>()" },
};

/** The numbers of descriptor.proto's own fields, of which the path to a comment is made. */
const step = { message: 4, field: 2, nested: 3 };

function pascal(name) {
  return name.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
}

function compile(name) {
  const folder = mkdtempSync(join(tmpdir(), "passerby-"));
  try {
    const [schemas, output] = [fileURLToPath(new URL("../../schema", import.meta.url)), join(folder, "schema.binpb")];
    execFileSync("protoc", ["-I", schemas, "--include_source_info", "-o", output, name]);
    return fromBinary(FileDescriptorSetSchema, readFileSync(output)).file[0];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function typeOf(file, { name, type, typeName }) {
  if (type in scalars) return scalars[type];
  const message = { codec: "Message", wire: wireType.delimited };
  if (typeName === ".google.protobuf.Value") return { ...message, name: "ScriptValue" };
  const ownPrefix = `.${file.package}.`;
  if (type === Type.MESSAGE && typeName.startsWith(ownPrefix))
    return { ...message, name: typeName.slice(ownPrefix.length).replaceAll(".", "") };
  throw new Error(`the field '${name}' is of a type that the C# generator does not know: ${typeName || Type[type]}`);
}

function commentAt(file, path) {
  return file.sourceCodeInfo.location.find((each) => `${each.path}` === `${path}`)?.leadingComments ?? "";
}

/** A nested message is named after its parent, since `Widget.Text` cannot be both a type and a property. */
function* messagesIn(file, descriptor, path, parent = "") {
  const name = parent + descriptor.name;
  const fields = descriptor.field.map((field, index) => {
    const entry = descriptor.nestedType.find(
      (each) => each.options?.mapEntry && field.typeName.endsWith(`.${descriptor.name}.${each.name}`),
    );
    const isInOneof = Object.hasOwn(field, "oneofIndex") && !field.proto3Optional;
    return {
      // C# does not let a member have the name of its class.
      name: pascal(field.name) + (pascal(field.name) === name ? "_" : ""),
      number: field.number,
      comment: commentAt(file, [...path, step.field, index]),
      type: typeOf(file, field),
      isRepeated: field.label === Label.REPEATED,
      isOptional: field.proto3Optional || isInOneof || field.type === Type.MESSAGE,
      oneof: isInOneof ? pascal(descriptor.oneofDecl[field.oneofIndex].name) : undefined,
      map: entry?.field.map((each) => typeOf(file, each)),
    };
  });
  yield { name, comment: commentAt(file, path), fields, isMapEntry: descriptor.options?.mapEntry ?? false };
  for (const [index, nested] of descriptor.nestedType.entries())
    yield* messagesIn(file, nested, [...path, step.nested, index], name);
}

export function readSchema(name) {
  const file = compile(name);
  return file.messageType.flatMap((each, index) => [...messagesIn(file, each, [step.message, index])]);
}
