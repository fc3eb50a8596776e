#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;

namespace Passerby
{
    /// <summary>Who listens to each type of event.</summary>
    internal sealed class Listeners
    {
        /// <summary>An array is replaced and never changed, since a listener may add or remove others.</summary>
        private readonly Dictionary<Type, Subscription[]> _byType = new();
        private readonly List<Exception> _faults = new();

        public IDisposable Add<T>(Action<T> listener)
        {
            var subscription = new Subscription(this, typeof(T), news => listener((T)news));
            _byType[typeof(T)] = Of(typeof(T)).Append(subscription).ToArray();
            return subscription;
        }

        /// <summary>
        /// A listener that throws costs neither the other listeners nor the messages behind this one.
        /// </summary>
        public void Tell(object news)
        {
            foreach (Subscription each in Of(news.GetType()))
            {
                try
                {
                    each.Listener?.Invoke(news);
                }
                catch (Exception fault)
                {
                    _faults.Add(fault);
                }
            }
        }

        /// <summary>Throws what listeners have thrown since the last call.</summary>
        public void ThrowFaults()
        {
            if (_faults.Count == 0) return;
            Exception fault = _faults.Count == 1 ? _faults[0] : new AggregateException(_faults);
            _faults.Clear();
            ExceptionDispatchInfo.Capture(fault).Throw();
        }

        private Subscription[] Of(Type type) =>
            _byType.TryGetValue(type, out Subscription[]? found) ? found : Array.Empty<Subscription>();

        private sealed class Subscription : IDisposable
        {
            private readonly Listeners _owner;
            private readonly Type _type;

            public Subscription(Listeners owner, Type type, Action<object> listener) =>
                (_owner, _type, Listener) = (owner, type, listener);

            public Action<object>? Listener { get; private set; }

            public void Dispose()
            {
                Listener = null;
                _owner._byType[_type] = _owner.Of(_type).Where(each => each != this).ToArray();
            }
        }
    }
}
