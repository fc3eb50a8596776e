#nullable enable
using System;
using System.Collections.Generic;
using Passerby.Wire;

namespace Passerby
{
    /// <summary>An object in view, and how it has lately moved.</summary>
    public sealed class Sighting
    {
        /// <summary>More than a delay of any use can look back over.</summary>
        internal const int MotionsKept = 16;

        /// <summary>A longer step within one tick is a teleport.</summary>
        private const double LongestStep = 2;

        private readonly List<MotionState> _motions = new();
        private readonly double _rate;

        internal Sighting(Entity entity, uint tick, double rate)
        {
            _rate = rate;
            Entity = entity;
            Update(entity, tick);
        }

        /// <summary>As it was last reported. For where it is now, use <see cref="At"/>.</summary>
        public Entity Entity { get; private set; }

        /// <summary>In degrees, clockwise from the east, as last reported.</summary>
        public int Facing { get; private set; }

        /// <summary>Exact at whole ticks that have been heard of, and smooth between them.</summary>
        public MotionState At(double tick)
        {
            int next = _motions.Count;
            while (next > 0 && _motions[next - 1].Tick > tick) next--;
            if (next == 0) return _motions[0];
            MotionState earlier = _motions[next - 1];
            if (next == _motions.Count || _motions[next].Tick - tick >= 1) return earlier.AdvancedTo(tick, _rate);

            // The tick in which it turned is a straight line between two exact points.
            MotionState from = earlier.AdvancedTo(_motions[next].Tick - 1, _rate);
            (double dx, double dy) = (_motions[next].X - from.X, _motions[next].Y - from.Y);
            if (dx * dx + dy * dy > LongestStep * LongestStep) return from;
            return new MotionState(from.Tick, from.X, from.Y, dx * _rate, dy * _rate).AdvancedTo(tick, _rate);
        }

        internal void Update(Entity news, uint tick)
        {
            if (news.Kind is null)
            {
                (Entity.X, Entity.Y, Entity.Vx, Entity.Vy) = (news.X, news.Y, news.Vx, news.Vy);
            }
            else
            {
                // Listeners get the same message, and may keep it.
                Entity = ProtoMessage.ShallowCopy(news);
                Facing = (int)(news.Facing ?? 0);
            }
            if ((news.Vx != 0 || news.Vy != 0) && Entity.Shoved != true)
            {
                Facing = (int)Math.Round(Math.Atan2(news.Vy, news.Vx) * 180 / Math.PI + 360) % 360;
            }
            if (_motions.Count == MotionsKept) _motions.RemoveAt(0);
            _motions.Add(new MotionState(tick, news.X, news.Y, news.Vx, news.Vy));
        }
    }
}
