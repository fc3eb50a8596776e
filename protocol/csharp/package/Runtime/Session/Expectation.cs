#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Passerby
{
    /// <summary>A task that one of several listeners settles, which ends them all.</summary>
    internal sealed class Expectation<T>
    {
        // What awaits it goes on at once, within Update, so that it can expect the very next message.
        private readonly TaskCompletionSource<T> _outcome = new();
        private readonly List<IDisposable> _subscriptions = new();

        public Task<T> Task => _outcome.Task;

        public void Hold(params IDisposable[] subscriptions) => _subscriptions.AddRange(subscriptions);

        public void Succeed(T result)
        {
            StopListening();
            _outcome.TrySetResult(result);
        }

        public void Fail(Exception error)
        {
            StopListening();
            _outcome.TrySetException(error);
        }

        private void StopListening() => _subscriptions.ForEach(each => each.Dispose());
    }
}
