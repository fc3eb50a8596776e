#nullable enable
using System.Collections.Generic;

namespace Passerby.Wire
{
    // It travels as a google.protobuf.Value. The tags are those of struct.proto.
    public sealed partial class ScriptValue
    {
        private const uint NullTag = 8;
        private const uint NumberTag = 17;
        private const uint TextTag = 26;
        private const uint FlagTag = 32;
        private const uint RecordTag = 42;
        private const uint ListTag = 50;
        private const uint ElementTag = 10;

        internal override void Write(ProtoWriter writer)
        {
            switch (Content)
            {
                case double number: writer.Tag(NumberTag).Double(number); break;
                case string text: writer.Tag(TextTag).String(text); break;
                case bool flag: writer.Tag(FlagTag).Bool(flag); break;
                case List<ScriptValue> items:
                    writer.Tag(ListTag).Delimited(() => items.ForEach(item => writer.Tag(ElementTag).Message(item)));
                    break;
                case Dictionary<string, ScriptValue> fields:
                    writer.Tag(RecordTag).Delimited(() =>
                    {
                        foreach ((string name, ScriptValue value) in fields)
                        {
                            writer.Tag(ElementTag).Message(new Field { Name = name, Value = value });
                        }
                    });
                    break;
                default: writer.Tag(NullTag).UInt32(0); break;
            }
        }

        internal override void Read(uint tag, ref ProtoReader reader)
        {
            switch (tag)
            {
                case NumberTag: Content = reader.Double(); break;
                case TextTag: Content = reader.String(); break;
                case FlagTag: Content = reader.Bool(); break;
                case ListTag: Content = reader.Message(new ListReader()).Found; break;
                case RecordTag: Content = reader.Message(new RecordReader()).Found; break;
                default: reader.Skip(tag); break;
            }
        }

        private sealed class ListReader : ProtoMessage
        {
            public List<ScriptValue> Found { get; } = new();

            internal override void Read(uint tag, ref ProtoReader reader)
            {
                if (tag == ElementTag) Found.Add(reader.Message(new ScriptValue()));
                else reader.Skip(tag);
            }
        }

        private sealed class RecordReader : ProtoMessage
        {
            public Dictionary<string, ScriptValue> Found { get; } = new();

            internal override void Read(uint tag, ref ProtoReader reader)
            {
                if (tag == ElementTag && reader.Message(new Field()) is var field) Found[field.Name] = field.Value;
                else reader.Skip(tag);
            }
        }

        private sealed class Field : ProtoMessage
        {
            private const uint NameTag = 10;
            private const uint ValueTag = 18;

            public string Name { get; set; } = "";

            public ScriptValue Value { get; set; } = new();

            internal override void Write(ProtoWriter writer)
            {
                writer.Tag(NameTag).String(Name);
                writer.Tag(ValueTag).Message(Value);
            }

            internal override void Read(uint tag, ref ProtoReader reader)
            {
                switch (tag)
                {
                    case NameTag: Name = reader.String(); break;
                    case ValueTag: reader.Message(Value); break;
                    default: reader.Skip(tag); break;
                }
            }
        }
    }
}
