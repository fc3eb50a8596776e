#nullable enable
using System;
using System.Buffers.Binary;
using System.Text;

namespace Passerby.Wire
{
    /// <summary>Reads the Protocol Buffers encoding. All damage is a <see cref="ProtocolException"/>.</summary>
    internal ref struct ProtoReader
    {
        /// <summary>Each level takes stack, and running out of that cannot be caught.</summary>
        private const int Deepest = 100;

        private static readonly UTF8Encoding StrictUtf8 = new(false, throwOnInvalidBytes: true);

        private readonly int _depth;

        // It is never written to, but Mono 6.8 cannot index a ReadOnlySpan for code that was built for .NET Standard.
        private Span<byte> _rest;

        public ProtoReader(Span<byte> bytes, int depth = 0)
        {
            if (depth > Deepest) throw new ProtocolException($"a message is nested more than {Deepest} deep");
            _rest = bytes;
            _depth = depth;
        }

        public readonly bool IsAtEnd => _rest.IsEmpty;

        public ulong UInt64()
        {
            ulong value = 0;
            for (int shift = 0; shift < 64; shift += 7)
            {
                byte next = Take(1)[0];
                value |= (ulong)(next & 0x7f) << shift;
                if (next < 0x80) return value;
            }
            throw new ProtocolException("a number has more than ten bytes");
        }

        public long Int64() => (long)UInt64();

        public uint UInt32() => (uint)UInt64();

        public int Int32() => (int)UInt64();

        public long SInt64() => Unzigzag(UInt64());

        public int SInt32() => (int)Unzigzag(UInt32());

        public bool Bool() => UInt64() != 0;

        public float Float() => BitConverter.Int32BitsToSingle(BinaryPrimitives.ReadInt32LittleEndian(Take(4)));

        public double Double() => BitConverter.Int64BitsToDouble(BinaryPrimitives.ReadInt64LittleEndian(Take(8)));

        public byte[] Bytes() => Take(UInt64()).ToArray();

        public string String()
        {
            try
            {
                return StrictUtf8.GetString(Take(UInt64()));
            }
            catch (DecoderFallbackException)
            {
                throw new ProtocolException("a text is not UTF-8");
            }
        }

        /// <summary>A reader of what a length introduces.</summary>
        public ProtoReader Nested() => new(Take(UInt64()), _depth + 1);

        public T Message<T>(T into) where T : ProtoMessage => Nested().Fields(into);

        /// <summary>Reads to the end.</summary>
        public T Fields<T>(T into) where T : ProtoMessage
        {
            while (!IsAtEnd) into.Read(UInt32(), ref this);
            return into;
        }

        public void Skip(uint tag)
        {
            if (tag >> 3 == 0) throw new ProtocolException("a field has the number 0");
            switch ((WireType)(tag & 7))
            {
                case WireType.Varint: UInt64(); break;
                case WireType.Fixed64: Take(8); break;
                case WireType.Delimited: Take(UInt64()); break;
                case WireType.Fixed32: Take(4); break;
                default: throw new ProtocolException($"a field has the wire type {tag & 7}");
            }
        }

        private static long Unzigzag(ulong value) => (long)(value >> 1) ^ -(long)(value & 1);

        private Span<byte> Take(ulong count)
        {
            if (count > (ulong)_rest.Length) throw new ProtocolException("a frame ends in the middle of a value");
            Span<byte> taken = _rest[..(int)count];
            _rest = _rest[(int)count..];
            return taken;
        }

        private enum WireType
        {
            Varint = 0,
            Fixed64 = 1,
            Delimited = 2,
            Fixed32 = 5,
        }
    }
}
