using System.Net;
using System.Net.Sockets;
using Passerby.Wire;
using static Passerby.Tests.Checks;

namespace Passerby.Tests;

internal static class SocketChecks
{
    public static void ASlipInTheAddressIsNamedAtOnce()
    {
        foreach (string url in new[] { "127.0.0.1:7777", "tcp://127.0.0.1", "http://127.0.0.1:8080/ws", "" })
        {
            That(Throws<ArgumentException>(() => _ = new Client(url)).Message.Contains($"'{url}' is not like"));
        }
    }

    public static void AServerThatIsDownIsNamedWithTheCause()
    {
        // It is bound and does not listen, so nobody else can have the port.
        using var port = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        port.Bind(new IPEndPoint(IPAddress.Loopback, 0));
        foreach (string url in new[] { $"tcp://{port.LocalEndPoint}", $"ws://{port.LocalEndPoint}/ws" })
        {
            using var client = new Client(url);
            Task registration = client.RegisterAsync("Ann", "open sesame");
            string message = Throws<ClientException>(() => client.Wait(registration)).Message;
            That(message.Contains(url) && message.Contains("refused"));
        }
    }

    public static void WhatIsSentJustBeforeClosingStillLeaves()
    {
        var channel = new Channel();
        var transport = new SocketTransport(channel);
        Until(() => channel.Reads > 0);
        for (int count = 0; count < 3; count++) transport.Send([1]);
        transport.Dispose();
        Until(() => channel.IsDisposed);
        Equal(3, channel.Writes);
    }

    public static void AServerThatDoesNotReadIsLeft()
    {
        var channel = new Channel { IsStuck = true };
        using var transport = new SocketTransport(channel);
        Until(() => channel.Reads > 0);
        transport.Send(new byte[1 << 20]);
        That(!channel.IsDisposed);
        transport.Send([1]);
        That(channel.IsDisposed);
        var failure = Throws<IOException>(() => Until(() => transport.Receive() is []));
        That(failure.Message.Contains("wait for the server"));
    }

    public static void AGameThatDoesNotUpdateHoldsOnlySoMuch()
    {
        var channel = new Channel();
        using var transport = new SocketTransport(channel);
        Until(() => channel.Reads >= SocketTransport.MostUnreadChunks);
        for (int taken = 1; taken <= 10; taken++)
        {
            Until(() => transport.Receive() is not null);
            Until(() => channel.Reads == SocketTransport.MostUnreadChunks + taken);
        }
    }

    public static void AFloodCannotHoldUpAFrame()
    {
        using var scene = Scene.Playing();
        int heard = 0;
        scene.Client.On<Notice>(_ => heard++);
        scene.Say([.. Enumerable.Repeat(Scene.Notice(""), SocketTransport.MostUnreadChunks + 1)]);
        Equal(SocketTransport.MostUnreadChunks, heard);
        scene.Client.Update();
        Equal(SocketTransport.MostUnreadChunks + 1, heard);
    }

    /// <summary>A server that always has more to say.</summary>
    private sealed class Channel : IChannel
    {
        public volatile int Reads;
        public volatile int Writes;
        public volatile bool IsDisposed;

        public bool IsStuck { get; set; }

        public Task OpenAsync(CancellationToken cancellation) => Task.CompletedTask;

        public Task<int> ReadAsync(byte[] buffer, CancellationToken cancellation)
        {
            Reads++;
            return Task.FromResult(1);
        }

        public Task WriteAsync(byte[] bytes, CancellationToken cancellation)
        {
            Writes++;
            return IsStuck ? Task.Delay(Timeout.Infinite, cancellation) : Task.CompletedTask;
        }

        public void Dispose() => IsDisposed = true;
    }
}
