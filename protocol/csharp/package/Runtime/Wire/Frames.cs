#nullable enable
using System;

namespace Passerby.Wire
{
    internal enum FrameKind : byte
    {
        Message = 0,
        Snapshot = 1,
    }

    /// <summary>What a client sends, in the binary form.</summary>
    public static class Frames
    {
        /// <summary>It goes first: "PSBY" and the version.</summary>
        public static ReadOnlySpan<byte> Preamble => new byte[] { 0x50, 0x53, 0x42, 0x59, 1 };

        public static byte[] Encode(ClientMessage command)
        {
            if (command.Body is null) throw new ArgumentException("the message holds no command", nameof(command));
            var writer = new ProtoWriter();
            writer.Delimited(() =>
            {
                writer.UInt32((uint)FrameKind.Message);
                command.Write(writer);
            });
            return writer.ToArray();
        }
    }
}
