#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Passerby.Wire
{
    /// <summary>Writes the Protocol Buffers encoding.</summary>
    internal sealed class ProtoWriter
    {
        private readonly List<byte> _bytes = new();

        public byte[] ToArray() => _bytes.ToArray();

        public ProtoWriter Tag(uint tag)
        {
            UInt64(tag);
            return this;
        }

        public void UInt64(ulong value) => InsertVarint(_bytes.Count, value);

        public void Int64(long value) => UInt64((ulong)value);

        public void UInt32(uint value) => UInt64(value);

        public void Int32(int value) => Int64(value);

        public void SInt64(long value) => Int64((value << 1) ^ (value >> 63));

        public void SInt32(int value) => SInt64(value);

        public void Bool(bool value) => UInt64(value ? 1u : 0u);

        public void Float(float value) => Fixed(BitConverter.SingleToInt32Bits(value), 4);

        public void Double(double value) => Fixed(BitConverter.DoubleToInt64Bits(value), 8);

        public void String(string value) => Bytes(Encoding.UTF8.GetBytes(value));

        public void Bytes(byte[] value) => Delimited(() => _bytes.AddRange(value));

        public void Message(ProtoMessage value) => Delimited(() => value.Write(this));

        public void Packed<T>(uint tag, List<T> values, Action<ProtoWriter, T> write)
        {
            if (values.Count > 0) Tag(tag).Delimited(() => values.ForEach(each => write(this, each)));
        }

        /// <summary>Puts a length before whatever is written. Commands are too small for the shift to matter.</summary>
        public void Delimited(Action write)
        {
            int start = _bytes.Count;
            write();
            InsertVarint(start, (ulong)(_bytes.Count - start));
        }

        private void InsertVarint(int index, ulong value)
        {
            for (; value >= 0x80; value >>= 7) _bytes.Insert(index++, (byte)(value | 0x80));
            _bytes.Insert(index, (byte)value);
        }

        private void Fixed(long bits, int size)
        {
            for (int index = 0; index < size; index++) _bytes.Add((byte)(bits >> (8 * index)));
        }
    }
}
