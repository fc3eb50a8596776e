#nullable enable
using System;

namespace Passerby
{
    /// <summary>The growing waits between attempts to come back.</summary>
    internal sealed class Backoff
    {
        private const double FirstSeconds = 0.25;
        private const double LongestSeconds = 5;

        // Mono would seed it with the time.
        private readonly Random _chance = new(Guid.NewGuid().GetHashCode());
        private double _seconds = FirstSeconds;

        public void Reset() => _seconds = FirstSeconds;

        /// <summary>By chance, so that a server that has restarted is not met by everyone at once.</summary>
        public TimeSpan Next()
        {
            var wait = TimeSpan.FromSeconds(_seconds * (0.5 + _chance.NextDouble()));
            _seconds = Math.Min(2 * _seconds, LongestSeconds);
            return wait;
        }
    }
}
