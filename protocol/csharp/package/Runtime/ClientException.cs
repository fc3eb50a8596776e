#nullable enable
using System;

namespace Passerby
{
    /// <summary>An error from the server, or the loss of the connection.</summary>
    public sealed class ClientException : Exception
    {
        public const string Disconnected = "disconnected";

        public ClientException(string code, string message, Exception? cause = null)
            : base(message, cause) => Code = code;

        /// <summary>The server's, or <see cref="Disconnected"/>.</summary>
        public string Code { get; }
    }
}
