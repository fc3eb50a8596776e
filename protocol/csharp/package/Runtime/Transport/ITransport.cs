#nullable enable
using System;

namespace Passerby
{
    /// <summary>
    /// One stream of bytes to a server and back. It starts to connect when it is made, and is called only on the
    /// client's thread, which it never keeps waiting.
    /// </summary>
    public interface ITransport : IDisposable
    {
        /// <summary>
        /// What is sent before the connection is open waits for it. A failure shows in <see cref="Receive"/>.
        /// </summary>
        void Send(byte[] bytes);

        /// <summary>The next bytes that have come, or null.</summary>
        /// <exception cref="System.IO.IOException">It has ended, and all that came has been given.</exception>
        byte[]? Receive();
    }
}
