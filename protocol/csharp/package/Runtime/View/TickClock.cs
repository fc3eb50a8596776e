#nullable enable
using System;

namespace Passerby
{
    /// <summary>
    /// Estimates which tick is arriving at any moment, from when earlier ones did. It counts in seconds.
    /// </summary>
    internal sealed class TickClock
    {
        /// <summary>A packet this late means that the server has stalled, and not that the network has.</summary>
        private const double LongestDelay = 0.5;

        /// <summary>How far each late packet moves the estimate.</summary>
        private const double Drift = 0.05;

        // How much the picture may run slow, or fast, while its delay changes.
        private const double Slowing = 0.2;
        private const double Hurrying = 0.02;

        /// <summary>For how long the latest packet counts.</summary>
        private const double Memory = 3;

        /// <summary>When tick 0 would have arrived.</summary>
        private double _origin;

        /// <summary>
        /// The greatest recent lateness, when it was seen, and the delay then, which glides towards it.
        /// </summary>
        private (double Lateness, double Seen, double Delay) _worst;

        /// <summary>Ticks a second.</summary>
        public double Rate { get; private set; } = 20;

        public void Reset(uint tick, uint rate, double now)
        {
            Rate = rate;
            _origin = now - tick / Rate;
        }

        /// <summary>No packet comes early, so the earliest is believed at once and late ones only slowly.</summary>
        public void Observe(uint tick, double now)
        {
            double lateness = now - tick / Rate - _origin;
            _origin += lateness is < 0 or > LongestDelay ? lateness : lateness * Drift;
            bool isNews = lateness >= _worst.Lateness || now > _worst.Seen + Memory;
            if (isNews && lateness <= LongestDelay) _worst = (Math.Max(lateness, 0), now, DelayAt(now));
        }

        /// <summary>
        /// The tick that even the latest packets have brought by now: a busy server sends several at once.
        /// </summary>
        public double SafeTickAt(double now) => (now - _origin - DelayAt(now)) * Rate;

        private double DelayAt(double now)
        {
            double elapsed = Math.Max(now - _worst.Seen, 0);
            return _worst.Delay + Math.Clamp(_worst.Lateness - _worst.Delay, -Hurrying * elapsed, Slowing * elapsed);
        }
    }
}
