#nullable enable
using System;
using System.Linq;
using System.Net.Security;
using System.Security.Cryptography.X509Certificates;

namespace Passerby
{
    /// <summary>Picks the transport for an address.</summary>
    internal static class Transports
    {
        /// <summary>It is checked at once, so that a slip is not taken for a server that is down.</summary>
        public static Func<ITransport> For(string url, X509Certificate? trusted)
        {
#if UNITY_WEBGL && !UNITY_EDITOR
            throw new PlatformNotSupportedException("a web build has no sockets, so set ClientOptions.OpenTransport");
#else
            RemoteCertificateValidationCallback check = (_, certificate, _, errors) =>
                errors == SslPolicyErrors.None || AreTheSame(certificate, trusted);
            bool hasPort = Uri.TryCreate(url, UriKind.Absolute, out Uri? address) && address.Port > 0;
            return (hasPort ? address!.Scheme : "") switch
            {
                "tcp" => () => new SocketTransport(new TcpChannel(address!, null)),
                "tls" => () => new SocketTransport(new TcpChannel(address!, check)),
                "ws" => () => new SocketTransport(new WebSocketChannel(address!, null)),
                "wss" => () => new SocketTransport(new WebSocketChannel(address!, check)),
                _ => throw new ArgumentException(
                    $"'{url}' is not like tcp://host:7777 or ws://host:8080/ws, or the same with tls or wss",
                    nameof(url)),
            };
#endif
        }

        // X509Certificate.Equals compares only the issuer and the serial number, which anyone can copy.
        private static bool AreTheSame(X509Certificate? shown, X509Certificate? trusted) =>
            shown is not null && trusted is not null && shown.GetRawCertData().SequenceEqual(trusted.GetRawCertData());
    }
}
