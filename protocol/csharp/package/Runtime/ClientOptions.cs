#nullable enable
using System;
using System.Security.Cryptography.X509Certificates;

namespace Passerby
{
    /// <summary>They are read once, when the client is made.</summary>
    public sealed class ClientOptions
    {
        /// <summary>What the player reads, such as "es". Sending the command Language changes it.</summary>
        public string? Language { get; set; }

        public bool Reconnect { get; set; } = true;

        /// <summary>
        /// Where the session is kept for <see cref="Client.ResumeAsync"/>. By default it is only in memory.
        /// </summary>
        public ISessionStorage? Storage { get; set; }

        /// <summary>
        /// A server's own certificate, such as a self-signed one, to accept besides those that the system does.
        /// </summary>
        public X509Certificate? TrustedCertificate { get; set; }

        /// <summary>Makes each connection from the client's address, in place of the system's sockets.</summary>
        public Func<string, ITransport>? OpenTransport { get; set; }

        /// <summary>A clock that never goes back, in place of the system's.</summary>
        public Func<TimeSpan>? Clock { get; set; }
    }
}
