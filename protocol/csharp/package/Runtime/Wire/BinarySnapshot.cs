#nullable enable
using System;

namespace Passerby.Wire
{
    /// <summary>The compact form in which snapshots travel: a tick, and then a record for each change.</summary>
    internal static class BinarySnapshot
    {
        private const double Thousandths = 1000;

        private enum Change
        {
            Leave,
            Move,
            Enter,
            Restyle,
        }

        public static Snapshot Read(Span<byte> payload, uint rate)
        {
            var reader = new ProtoReader(payload);
            var snapshot = new Snapshot { Tick = reader.UInt32() };
            while (!reader.IsAtEnd)
            {
                ulong opening = reader.UInt64();
                (uint id, Change change) = ((uint)(opening / 4), (Change)(opening % 4));
                if (change == Change.Leave)
                {
                    snapshot.Leave.Add(id);
                    continue;
                }
                var entity = new Entity
                {
                    Id = id,
                    X = reader.SInt32() / Thousandths,
                    Y = reader.SInt32() / Thousandths,
                    Vx = (double)reader.SInt32() * rate / Thousandths,
                    Vy = (double)reader.SInt32() * rate / Thousandths,
                };
                if (change != Change.Move) reader.Message(entity);
                (change == Change.Enter ? snapshot.Enter : snapshot.Update).Add(entity);
            }
            return snapshot;
        }
    }
}
