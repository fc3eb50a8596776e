#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;
using Passerby.Wire;

namespace Passerby
{
    /// <summary>
    /// A player's session, which outlasts its connections. Use it from one thread. Messages are heard, the view
    /// changes and tasks end only within <see cref="Update"/>.
    /// </summary>
    public sealed class Client : IDisposable
    {
        private readonly Listeners _listeners = new();
        private readonly Dictionary<Type, object> _latest = new();
        private readonly Presence _presence;
        private readonly Action<ServerMessage> _receive;
        private bool _isUpdating;

        /// <param name="url">Such as tcp://127.0.0.1:7777 or ws://127.0.0.1:8080/ws, or with tls or wss.</param>
        /// <param name="options">Null for the defaults.</param>
        public Client(string url, ClientOptions? options = null)
        {
            var watch = Stopwatch.StartNew();
            Func<TimeSpan> now = options?.Clock ?? (() => watch.Elapsed);
            View = new WorldView(now);
            _presence = new Presence(url, options ?? new ClientOptions(), now, status => _listeners.Tell(status));
            // Made once, so that a frame without news makes no garbage.
            _receive = Receive;
        }

        public WorldView View { get; }

        public ClientStatus Status => _presence.Status;

        /// <summary>Why the status is Closed or Reconnecting, unless <see cref="Close"/> was called.</summary>
        public ClientException? LastError => _presence.LastError;

        /// <summary>What to log in with to come back. Keep it as you would a password.</summary>
        public Login? Session => _presence.Keeper.Current;

        /// <summary>Smoothed. It includes the wait for the next <see cref="Update"/>.</summary>
        public TimeSpan RoundTrip => _presence.Link?.RoundTrip ?? TimeSpan.Zero;

        /// <summary>
        /// Makes an account, and ends when its character is in view, or with a <see cref="ClientException"/>.
        /// </summary>
        public Task RegisterAsync(string name, string password) =>
            EnterAsync(new ClientMessage { Register = new Register { Name = name, Password = password } }, null);

        /// <summary>The same for an account that exists, with a name and a password, a ticket or a session.</summary>
        public Task LoginAsync(Login credentials) => EnterAsync(new ClientMessage { Login = credentials }, null);

        /// <summary>
        /// The source, which may fetch a ticket, is asked again if the session ends while the client is away.
        /// </summary>
        public Task LoginWithAsync(Func<Task<Login>> source) => EnterAsync(null, source);

        /// <summary>Logs in with the session that the storage has. False if it has none.</summary>
        public async Task<bool> ResumeAsync()
        {
            if (_presence.Keeper.Stored is not { } session) return false;
            await LoginAsync(session);
            return true;
        }

        /// <summary>
        /// Forgets the session, and closes. False if the server could not be told, and its token is still valid.
        /// </summary>
        public Task<bool> LogoutAsync(bool everywhere = false)
        {
            var answer = new Expectation<bool>();
            bool isSettled = false;
            void Settle()
            {
                if (isSettled) return;
                isSettled = true;
                bool isRevoked = LastError?.Code == Refusals.LoggedOut;
                _presence.Keeper.Forget();
                if (!isRevoked) Close();
                answer.Succeed(isRevoked);
            }
            answer.Hold(OnStatus(_ => Settle()), On<Error>(error =>
            {
                if (Refusals.WillPass(error.Code)) Settle();
            }));
            if (!Send(new ClientMessage { Logout = new Logout { Everywhere = everywhere } })) Settle();
            return answer.Task;
        }

        /// <summary>
        /// Adds the epoch to a Move or a Steer. False if there is no connection: a command is never sent later or
        /// twice, so nothing is bought twice.
        /// </summary>
        public bool Send(ClientMessage command) => _presence.Send(command.Body switch
        {
            Move { Epoch: 0 } move => new ClientMessage { Move = Stamped(move, copy => copy.Epoch = View.Epoch) },
            Steer { Epoch: 0 } steer => new ClientMessage { Steer = Stamped(steer, copy => copy.Epoch = View.Epoch) },
            _ => command,
        });

        /// <summary>
        /// The view is up to date when the listener is called. Dispose of the result to stop listening.
        /// </summary>
        public IDisposable On<T>(Action<T> listener) where T : class, IServerMessageBody => _listeners.Add(listener);

        /// <summary>Hears every kind, after those who listen to its own.</summary>
        public IDisposable OnMessage(Action<ServerMessage> listener) => _listeners.Add(listener);

        public IDisposable OnStatus(Action<ClientStatus> listener) => _listeners.Add(listener);

        /// <summary>The last such message since the last welcome, such as the Inventory.</summary>
        public T? Latest<T>() where T : class, IServerMessageBody =>
            _latest.TryGetValue(typeof(T), out object? message) ? (T)message : null;

        /// <summary>
        /// The next such message. An error that comes first, or a lost connection, is a <see cref="ClientException"/>.
        /// </summary>
        public Task<T> NextAsync<T>(Func<T, bool>? matches = null) where T : class, IServerMessageBody
        {
            var next = new Expectation<T>();
            void Fail() =>
                next.Fail(LastError ?? new ClientException(ClientException.Disconnected, "the client is closed"));
            next.Hold(
                On<T>(message =>
                {
                    if (matches?.Invoke(message) ?? true) next.Succeed(message);
                }),
                On<Error>(error => next.Fail(new ClientException(error.Code, error.Message))),
                OnStatus(status =>
                {
                    if (status is ClientStatus.Closed or ClientStatus.Reconnecting) Fail();
                }));
            if (Status == ClientStatus.Closed) Fail();
            return next.Task;
        }

        /// <summary>
        /// Call it in each frame. It never waits. At its end, it throws whatever listeners have thrown.
        /// </summary>
        public void Update()
        {
            if (_isUpdating)
            {
                throw new InvalidOperationException("a listener, or code after an await, may not call Update or Wait");
            }
            _isUpdating = true;
            try
            {
                _presence.Update(_receive);
            }
            finally
            {
                _isUpdating = false;
            }
            _listeners.ThrowFaults();
        }

        /// <summary>For a program without frames: calls <see cref="Update"/> until the task has ended.</summary>
        public void Wait(Task task)
        {
            for (Update(); !task.IsCompleted; Update()) Thread.Sleep(5);
            task.GetAwaiter().GetResult();
        }

        /// <inheritdoc cref="Wait(Task)"/>
        public T Wait<T>(Task<T> task)
        {
            Wait((Task)task);
            return task.Result;
        }

        /// <summary>The session stays valid, and the client can log in again.</summary>
        public void Close() => _presence.End(null);

        public void Dispose() => Close();

        /// <summary>On a copy, since the game may send the same order again after a teleport.</summary>
        private static T Stamped<T>(T order, Action<T> stamp) where T : ProtoMessage
        {
            T copy = ProtoMessage.ShallowCopy(order);
            stamp(copy);
            return copy;
        }

        private Task<Snapshot> EnterAsync(ClientMessage? greeting, Func<Task<Login>>? source)
        {
            _presence.Enter(greeting, source);
            return NextAsync<Snapshot>();
        }

        private void Receive(ServerMessage message)
        {
            View.Apply(message);
            switch (message.Body)
            {
                case null:
                case Error error when _presence.Heed(error):
                    return;
                case Welcome:
                    _latest.Clear();
                    _presence.NoteWelcome();
                    break;
                case Session session: _presence.Keeper.Keep(session.Token, null); break;
                case Snapshot: _presence.Keeper.Keep(null, View.Self?.Entity.Name); break;
            }
            _latest[message.Body.GetType()] = message.Body;
            _listeners.Tell(message.Body);
            _listeners.Tell(message);
        }
    }
}
