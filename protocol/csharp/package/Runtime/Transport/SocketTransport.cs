#nullable enable
using System;
using System.Collections.Concurrent;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace Passerby
{
    /// <summary>Works a channel on the thread pool. The two queues here are all that threads share.</summary>
    internal sealed class SocketTransport : ITransport
    {
        /// <summary>
        /// With so many waiting it stops reading, as when the game is paused, and the server holds the rest.
        /// </summary>
        public const int MostUnreadChunks = 256;

        private const int ChunkBytes = 16 << 10;
        private const int MostUnsentBytes = 1 << 20;
        private const int OpeningSeconds = 10;
        private const int LingeringSeconds = 1;

        private readonly IChannel _channel;
        private readonly ConcurrentQueue<byte[]> _unread = new();
        private readonly SemaphoreSlim _roomToRead = new(MostUnreadChunks);
        private readonly ConcurrentQueue<byte[]> _unsent = new();
        private readonly SemaphoreSlim _wakeWriter = new(0);
        private readonly CancellationTokenSource _end = new();
        private int _unsentBytes;
        private volatile bool _isOpen;
        private IOException? _failure;

        public SocketTransport(IChannel channel)
        {
            _channel = channel;
            _end.Token.Register(channel.Dispose);
            _end.CancelAfter(TimeSpan.FromSeconds(OpeningSeconds));
            // Even the start of it may wait, for a name or a proxy to be looked up.
            _ = Task.Run(ReadAllAsync);
        }

        public void Send(byte[] bytes)
        {
            if (_end.IsCancellationRequested) return;
            if (Interlocked.Add(ref _unsentBytes, bytes.Length) > MostUnsentBytes)
            {
                Fail(new IOException($"more than {MostUnsentBytes} bytes wait for the server to read them"));
                return;
            }
            _unsent.Enqueue(bytes);
            _wakeWriter.Release();
        }

        public byte[]? Receive()
        {
            // It is read first, so that it cannot overtake the server's last words.
            IOException? failure = Volatile.Read(ref _failure);
            if (!_unread.TryDequeue(out byte[]? chunk)) return failure is null ? null : throw failure;
            _roomToRead.Release();
            return chunk;
        }

        /// <summary>What has been sent on an open connection still has a moment to leave.</summary>
        public void Dispose()
        {
            if (_isOpen) _end.CancelAfter(TimeSpan.FromSeconds(LingeringSeconds));
            else _end.Cancel();
            _wakeWriter.Release();
        }

        private async Task ReadAllAsync()
        {
            try
            {
                await _channel.OpenAsync(_end.Token).ConfigureAwait(false);
                _end.CancelAfter(Timeout.Infinite);
                _isOpen = true;
                _ = WriteAllAsync();
                byte[] buffer = new byte[ChunkBytes];
                while (true)
                {
                    await _roomToRead.WaitAsync(_end.Token).ConfigureAwait(false);
                    int count = await _channel.ReadAsync(buffer, _end.Token).ConfigureAwait(false);
                    if (count == 0) throw new IOException("the server has closed it");
                    _unread.Enqueue(buffer.AsSpan(0, count).ToArray());
                }
            }
            catch (Exception error)
            {
                string cause = !_isOpen && _end.IsCancellationRequested
                    ? $"it did not open in {OpeningSeconds} seconds"
                    : error.GetBaseException().Message;
                Fail(new IOException(cause, error));
            }
        }

        private async Task WriteAllAsync()
        {
            try
            {
                while (true)
                {
                    await _wakeWriter.WaitAsync(_end.Token).ConfigureAwait(false);
                    // Only Dispose wakes it with nothing to send.
                    if (!_unsent.TryDequeue(out byte[]? bytes)) break;
                    await _channel.WriteAsync(bytes, _end.Token).ConfigureAwait(false);
                    Interlocked.Add(ref _unsentBytes, -bytes.Length);
                }
                _end.Cancel();
            }
            catch (Exception)
            {
                // The reader will fail too, but first it may hear why the server has closed.
            }
        }

        private void Fail(IOException failure)
        {
            Interlocked.CompareExchange(ref _failure, failure, null);
            _end.Cancel();
        }
    }
}
