#nullable enable
namespace Passerby
{
    /// <summary>
    /// Where something is at a tick, in tiles, and its velocity in tiles a second. Y grows to the south.
    /// </summary>
    public readonly struct MotionState
    {
        public MotionState(double tick, double x, double y, double vx, double vy) =>
            (Tick, X, Y, Vx, Vy) = (tick, x, y, vx, vy);

        public double Tick { get; }

        public double X { get; }

        public double Y { get; }

        public double Vx { get; }

        public double Vy { get; }

        internal MotionState AdvancedTo(double tick, double rate)
        {
            double seconds = (tick - Tick) / rate;
            return new MotionState(tick, X + Vx * seconds, Y + Vy * seconds, Vx, Vy);
        }
    }
}
