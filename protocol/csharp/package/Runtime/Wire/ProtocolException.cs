#nullable enable
using System.IO;

namespace Passerby.Wire
{
    /// <summary>The server's stream cannot be followed further.</summary>
    public sealed class ProtocolException : IOException
    {
        public ProtocolException(string message) : base(message)
        {
        }
    }
}
