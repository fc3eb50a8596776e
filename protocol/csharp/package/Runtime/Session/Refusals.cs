#nullable enable
namespace Passerby
{
    /// <summary>What the server's error codes mean for coming back.</summary>
    internal static class Refusals
    {
        public const string BadSession = "bad_session";
        public const string LoggedOut = "logged_out";

        /// <summary>To come back by oneself after these would be to defy them.</summary>
        public static bool IsFinal(string code) => code is "replaced" or "kicked" or "banned" or LoggedOut;

        public static bool EndsSession(string code) => code is BadSession or "banned" or LoggedOut;

        /// <summary>A login that is refused for another reason would be refused again.</summary>
        public static bool WillPass(string code) =>
            code is "busy" or "unavailable" or "throttled" or "zone_full" or "shutting_down" or "timeout";
    }
}
