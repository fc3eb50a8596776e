#nullable enable
using System.Collections.Generic;
using Passerby.Wire;

namespace Passerby
{
    public readonly struct Projectile
    {
        internal Projectile(uint id, string kind, MotionState motion) => (Id, Kind, Motion) = (id, kind, motion);

        public uint Id { get; }

        public string Kind { get; }

        public MotionState Motion { get; }
    }

    /// <summary>
    /// The projectiles that are in the air, or so lately were that a delayed picture still shows them.
    /// </summary>
    internal sealed class Flights
    {
        private readonly Dictionary<uint, (Projectile Start, uint Until)> _byId = new();

        /// <summary>It finds the spent ones without a walk over the rest.</summary>
        private readonly Queue<uint> _inOrderOfLaunch = new();

        public IEnumerable<Projectile> At(double tick, double rate)
        {
            foreach ((Projectile start, uint until) in _byId.Values)
            {
                if (tick < start.Motion.Tick || tick >= until) continue;
                yield return new Projectile(start.Id, start.Kind, start.Motion.AdvancedTo(tick, rate));
            }
        }

        public void Launch(Launch launch)
        {
            while (_inOrderOfLaunch.TryPeek(out uint oldest))
            {
                if (_byId[oldest].Until + Sighting.MotionsKept > launch.Tick) break;
                _byId.Remove(_inOrderOfLaunch.Dequeue());
            }
            foreach (Shot shot in launch.Shots)
            {
                if (!_byId.ContainsKey(shot.Id)) _inOrderOfLaunch.Enqueue(shot.Id);
                var start = new MotionState(launch.Tick, launch.X, launch.Y, shot.Vx, shot.Vy);
                _byId[shot.Id] = (new Projectile(shot.Id, launch.Kind, start), launch.Until);
            }
        }

        public void Land(Landing landing)
        {
            foreach (Impact impact in landing.Impacts) End(impact.Id, landing.Tick);
            foreach (uint id in landing.Expired) End(id, landing.Tick);
        }

        public void Clear()
        {
            _byId.Clear();
            _inOrderOfLaunch.Clear();
        }

        private void End(uint id, uint tick)
        {
            if (_byId.TryGetValue(id, out (Projectile Start, uint Until) flight)) _byId[id] = (flight.Start, tick);
        }
    }
}
