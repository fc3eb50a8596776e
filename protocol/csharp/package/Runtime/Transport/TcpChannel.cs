#nullable enable
using System;
using System.IO;
using System.Net.Security;
using System.Net.Sockets;
using System.Threading;
using System.Threading.Tasks;

namespace Passerby
{
    /// <summary>The game port, with TLS if it is given a check for certificates.</summary>
    internal sealed class TcpChannel : IChannel
    {
        private readonly Uri _url;
        private readonly RemoteCertificateValidationCallback? _checkCertificate;
        private readonly Socket _socket = Socket.OSSupportsIPv6
            ? new(SocketType.Stream, ProtocolType.Tcp)
            : new(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);

        private Stream _stream = Stream.Null;

        public TcpChannel(Uri url, RemoteCertificateValidationCallback? checkCertificate)
        {
            _url = url;
            _checkCertificate = checkCertificate;
        }

        public async Task OpenAsync(CancellationToken cancellation)
        {
            await _socket.ConnectAsync(_url.IdnHost, _url.Port).ConfigureAwait(false);
            _socket.NoDelay = true;
            _stream = new NetworkStream(_socket);
            if (_checkCertificate is null) return;
            var secure = new SslStream(_stream, leaveInnerStreamOpen: false, _checkCertificate);
            _stream = secure;
            await secure.AuthenticateAsClientAsync(_url.IdnHost).ConfigureAwait(false);
        }

        public Task<int> ReadAsync(byte[] buffer, CancellationToken cancellation) =>
            _stream.ReadAsync(buffer, 0, buffer.Length, cancellation);

        public Task WriteAsync(byte[] bytes, CancellationToken cancellation) =>
            _stream.WriteAsync(bytes, 0, bytes.Length, cancellation);

        public void Dispose()
        {
            _socket.Dispose();
            _stream.Dispose();
        }
    }
}
