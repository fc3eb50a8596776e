#nullable enable
using System;

namespace Passerby.Wire
{
    /// <summary>Reads what the server sends on one connection, however its bytes are cut up.</summary>
    public sealed class FrameDecoder
    {
        private const int MostFrameBytes = 64 << 20;
        private const int MostLengthBytes = 5;

        private byte[] _buffer = new byte[4096];
        private int _start;
        private int _end;

        /// <summary>From the last welcome: binary snapshots give velocities per tick.</summary>
        private uint _rate;

        private Span<byte> Unread => _buffer.AsSpan(_start, _end - _start);

        public void Feed(ReadOnlySpan<byte> bytes)
        {
            if (bytes.Length > _buffer.Length - _end) MakeRoom(bytes.Length);
            bytes.CopyTo(_buffer.AsSpan(_end));
            _end += bytes.Length;
        }

        /// <summary>Null if more must be fed first. It passes over what this version does not know.</summary>
        /// <exception cref="ProtocolException">The stream is damaged.</exception>
        public ServerMessage? Next()
        {
            for (Span<byte> frame = TakeFrame(); !frame.IsEmpty; frame = TakeFrame())
            {
                ServerMessage? message = (FrameKind)frame[0] switch
                {
                    FrameKind.Message => new ProtoReader(frame[1..]).Fields(new ServerMessage()),
                    FrameKind.Snapshot => new ServerMessage { Snapshot = BinarySnapshot.Read(frame[1..], _rate) },
                    _ => null,
                };
                if (message?.Welcome is { } welcome) _rate = welcome.Rate;
                if (message?.Body is not null) return message;
            }
            return null;
        }

        private void MakeRoom(int count)
        {
            Span<byte> unread = Unread;
            if (unread.Length + count > _buffer.Length) _buffer = new byte[2 * (unread.Length + count)];
            unread.CopyTo(_buffer);
            (_start, _end) = (0, unread.Length);
        }

        /// <summary>Its kind and payload, or nothing if it is not whole yet.</summary>
        private Span<byte> TakeFrame()
        {
            Span<byte> unread = Unread;
            int lengthBytes = 0;
            do
            {
                if (lengthBytes == MostLengthBytes) throw new ProtocolException("a frame's length has no end");
                if (lengthBytes == unread.Length) return default;
            }
            while (unread[lengthBytes++] >= 0x80);

            ulong length = new ProtoReader(unread).UInt64();
            if (length is 0 or > MostFrameBytes)
            {
                throw new ProtocolException($"a frame has {length} bytes, and not from 1 to {MostFrameBytes}");
            }
            if (unread.Length - lengthBytes < (int)length) return default;
            _start += lengthBytes + (int)length;
            return unread.Slice(lengthBytes, (int)length);
        }
    }
}
