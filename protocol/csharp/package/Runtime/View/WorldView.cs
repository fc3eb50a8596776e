#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Passerby.Wire;

namespace Passerby
{
    /// <summary>All that a player can see, kept from the server's messages.</summary>
    public sealed class WorldView
    {
        /// <summary>The picture lags by so many ticks, so that a turn is known before it is shown.</summary>
        private const int Lag = 2;

        private readonly Func<TimeSpan> _now;
        private readonly TickClock _clock = new();
        private readonly Dictionary<uint, Sighting> _objects = new();
        private readonly Dictionary<string, Panel> _panels = new();
        private readonly Dictionary<(int X, int Y), bool> _changedTiles = new();
        private readonly Flights _flights = new();

        /// <param name="now">A clock that never goes back.</param>
        public WorldView(Func<TimeSpan> now) => _now = now;

        public Welcome? Welcome { get; private set; }

        /// <summary>Of the last welcome or teleport.</summary>
        public uint Epoch { get; private set; }

        public IReadOnlyDictionary<uint, Sighting> Objects => _objects;

        /// <summary>The windows that scripts have open, by name, each with all its updates.</summary>
        public IReadOnlyDictionary<string, Panel> Panels => _panels;

        /// <summary>The tiles that scripts have blocked (true) or opened (false), whatever the map says.</summary>
        public IReadOnlyDictionary<(int X, int Y), bool> ChangedTiles => _changedTiles;

        /// <summary>The player's own character.</summary>
        public Sighting? Self =>
            Welcome is not null && _objects.TryGetValue(Welcome.Id, out Sighting? self) ? self : null;

        /// <summary>The tick to draw now, with its fraction.</summary>
        public double DisplayTick => _clock.SafeTickAt(_now().TotalSeconds) - Lag;

        public Sighting? Find(string name) => _objects.Values.FirstOrDefault(each => each.Entity.Name == name);

        public IEnumerable<Projectile> Projectiles(double tick) => _flights.At(tick, _clock.Rate);

        /// <summary>Takes in any message. A <see cref="Client"/> does this for its own view.</summary>
        public void Apply(ServerMessage message)
        {
            switch (message.Body)
            {
                case Welcome welcome: Start(welcome); break;
                case Teleport teleport: Epoch = teleport.Epoch; break;
                case Snapshot snapshot: Change(snapshot); break;
                case Launch launch: _flights.Launch(launch); break;
                case Landing landing: _flights.Land(landing); break;
                case Panel panel: Show(panel); break;
                case Tiles tiles: Change(tiles); break;
            }
        }

        private void Start(Welcome welcome)
        {
            Welcome = welcome;
            Epoch = welcome.Epoch;
            _objects.Clear();
            _panels.Clear();
            _changedTiles.Clear();
            _flights.Clear();
            _clock.Reset(welcome.Tick, welcome.Rate, _now().TotalSeconds);
        }

        private void Change(Snapshot snapshot)
        {
            _clock.Observe(snapshot.Tick, _now().TotalSeconds);
            foreach (Entity entity in snapshot.Enter)
            {
                _objects[entity.Id] = new Sighting(entity, snapshot.Tick, _clock.Rate);
            }
            foreach (Entity entity in snapshot.Update)
            {
                if (_objects.TryGetValue(entity.Id, out Sighting? known)) known.Update(entity, snapshot.Tick);
            }
            foreach (uint id in snapshot.Leave) _objects.Remove(id);
        }

        private void Change(Tiles tiles)
        {
            if (tiles.Afresh) _changedTiles.Clear();
            Mark(tiles.Blocked, isBlocked: true);
            Mark(tiles.Opened, isBlocked: false);
        }

        private void Mark(List<int> pairs, bool isBlocked)
        {
            for (int at = 0; at + 1 < pairs.Count; at += 2) _changedTiles[(pairs[at], pairs[at + 1])] = isBlocked;
        }

        private void Show(Panel news)
        {
            switch (news.State)
            {
                case "open": _panels[news.Name] = news; break;
                case "closed": _panels.Remove(news.Name); break;
                case "update" when _panels.TryGetValue(news.Name, out Panel? open):
                    foreach (Widget widget in news.Body) Widgets.Replace(open.Body, widget);
                    break;
            }
        }
    }
}
