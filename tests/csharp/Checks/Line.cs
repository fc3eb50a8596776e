using Passerby.Wire;

namespace Passerby.Tests;

/// <summary>A connection in memory. It uses the library's own codec, which the conformance suite vouches for.</summary>
internal sealed class Line : ITransport
{
    private readonly Queue<byte[]> _toClient = [];

    public List<ClientMessage> Commands { get; } = [];

    public bool IsLost { get; set; }

    public bool IsDisposed { get; private set; }

    public static byte[] FrameOf(ServerMessage message)
    {
        var writer = new ProtoWriter();
        writer.Delimited(() => message.Write(writer.Tag((uint)FrameKind.Message)));
        return writer.ToArray();
    }

    public void Say(ServerMessage message) => _toClient.Enqueue(FrameOf(message));

    public void Send(byte[] bytes)
    {
        if (Frames.Preamble.SequenceEqual(bytes)) return;
        byte[] frame = new ProtoReader(bytes).Bytes();
        Commands.Add(new ProtoReader(frame.AsSpan(1)).Fields(new ClientMessage()));
    }

    public byte[]? Receive() =>
        _toClient.TryDequeue(out byte[]? bytes) || !IsLost ? bytes : throw new IOException("cut");

    public void Dispose() => IsDisposed = true;
}
