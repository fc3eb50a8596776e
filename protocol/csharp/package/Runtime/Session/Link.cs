#nullable enable
using System;
using System.IO;
using Passerby.Wire;

namespace Passerby
{
    /// <summary>One connection, from its opening to its end. It notices a server that has fallen silent.</summary>
    internal sealed class Link : IDisposable
    {
        /// <summary>Its own pings are told from the game's by this.</summary>
        private const uint OwnPing = uint.MaxValue;

        private static readonly TimeSpan PingInterval = TimeSpan.FromSeconds(2);
        private static readonly TimeSpan LongestSilence = TimeSpan.FromSeconds(10);

        /// <summary>
        /// The server may have to wait a minute for another character of the account to finish a fight.
        /// </summary>
        private static readonly TimeSpan LongestLogin = TimeSpan.FromSeconds(75);

        private readonly ITransport _transport;
        private readonly Func<TimeSpan> _now;
        private readonly FrameDecoder _decoder = new();
        private bool _isWelcome;
        private TimeSpan _pingedAt;
        private bool _awaitsPong;

        /// <summary>
        /// Since when an answer has been owed, and nothing has come. A paused game's silence proves nothing.
        /// </summary>
        private TimeSpan _silentSince;

        public Link(ITransport transport, Func<TimeSpan> now)
        {
            _transport = transport;
            _now = now;
            _silentSince = now();
            transport.Send(Frames.Preamble.ToArray());
        }

        /// <summary>Smoothed.</summary>
        public TimeSpan RoundTrip { get; private set; }

        /// <summary>Why it has ended. Messages that came before that may still wait in <see cref="Next"/>.</summary>
        public IOException? Failure { get; private set; }

        public void Send(ClientMessage command) => _transport.Send(Frames.Encode(command));

        /// <summary>Takes in what has come, but only so much that a flood cannot hold up the frame for ever.</summary>
        public void Listen()
        {
            try
            {
                for (int count = 0; count < SocketTransport.MostUnreadChunks; count++)
                {
                    if (_transport.Receive() is not { } bytes) return;
                    _decoder.Feed(bytes);
                    _silentSince = _now();
                }
            }
            catch (IOException failure)
            {
                Failure = failure;
            }
        }

        public ServerMessage? Next()
        {
            try
            {
                ServerMessage? message = _decoder.Next();
                for (; message?.Pong?.Token == OwnPing; message = _decoder.Next()) NotePong();
                // Until then the server leaves pings unread.
                if (message?.Welcome is not null && !_isWelcome) Ping();
                return message;
            }
            catch (ProtocolException damage)
            {
                Failure = damage;
                return null;
            }
        }

        public void CheckPulse()
        {
            TimeSpan patience = _isWelcome ? LongestSilence : LongestLogin;
            if (_isWelcome && !_awaitsPong)
            {
                if (_now() - _pingedAt >= PingInterval) Ping();
            }
            else if (_now() - _silentSince > patience)
            {
                Failure ??= new IOException($"the server has not answered for {patience.TotalSeconds} seconds");
            }
        }

        public void Dispose() => _transport.Dispose();

        private void Ping()
        {
            _isWelcome = _awaitsPong = true;
            _silentSince = _pingedAt = _now();
            Send(new ClientMessage { Ping = new Ping { Token = OwnPing } });
        }

        private void NotePong()
        {
            TimeSpan elapsed = _now() - _pingedAt;
            RoundTrip = RoundTrip == TimeSpan.Zero ? elapsed : RoundTrip + (elapsed - RoundTrip) / 4;
            _awaitsPong = false;
        }
    }
}
