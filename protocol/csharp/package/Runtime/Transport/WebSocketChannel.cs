#nullable enable
using System;
using System.Net.Security;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;
using Passerby.Wire;

namespace Passerby
{
    /// <summary>The WebSocket of the HTTP port, whose messages are joined into one stream.</summary>
    internal sealed class WebSocketChannel : IChannel
    {
        private readonly Uri _url;
        private readonly ClientWebSocket _socket = new();

        public WebSocketChannel(Uri url, RemoteCertificateValidationCallback? checkCertificate)
        {
            _url = url;
            if (checkCertificate is not null) _socket.Options.RemoteCertificateValidationCallback = checkCertificate;
        }

        public Task OpenAsync(CancellationToken cancellation) => _socket.ConnectAsync(_url, cancellation);

        public async Task<int> ReadAsync(byte[] buffer, CancellationToken cancellation)
        {
            while (true)
            {
                WebSocketReceiveResult part =
                    await _socket.ReceiveAsync(new ArraySegment<byte>(buffer), cancellation).ConfigureAwait(false);
                if (part.MessageType == WebSocketMessageType.Close) return 0;
                if (part.MessageType == WebSocketMessageType.Text)
                {
                    throw new ProtocolException("the server has sent text");
                }
                // An empty message is not the end of the stream.
                if (part.Count > 0) return part.Count;
            }
        }

        public Task WriteAsync(byte[] bytes, CancellationToken cancellation) =>
            _socket.SendAsync(new ArraySegment<byte>(bytes), WebSocketMessageType.Binary, true, cancellation);

        public void Dispose() => _socket.Dispose();
    }
}
