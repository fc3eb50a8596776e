#nullable enable
namespace Passerby
{
    public enum ClientStatus
    {
        Closed,

        /// <summary>For the first time. If this fails, it does not try again.</summary>
        Connecting,
        Playing,
        Reconnecting,
    }
}
