#nullable enable
using System;
using System.Threading.Tasks;
using Passerby.Wire;

namespace Passerby
{
    /// <summary>Gets a player into the world and keeps them there, over one connection after another.</summary>
    internal sealed class Presence
    {
        private readonly string _url;
        private readonly Func<ITransport> _openTransport;
        private readonly Func<TimeSpan> _now;
        private readonly bool _reconnects;
        private readonly Action<ClientStatus> _tell;
        private readonly Backoff _backoff = new();
        private string? _language;
        private TimeSpan _retryAt;

        /// <summary>For when the session has run out. A password that was given as it is, is not kept.</summary>
        private Func<Task<Login>>? _source;

        /// <summary>Its answer is polled, so that it is acted on in this thread whichever one gives it.</summary>
        private Task<Login>? _asked;

        public Presence(string url, ClientOptions options, Func<TimeSpan> now, Action<ClientStatus> tell)
        {
            _url = url;
            _openTransport = options.OpenTransport is { } open
                ? () => open(url)
                : Transports.For(url, options.TrustedCertificate);
            _now = now;
            _reconnects = options.Reconnect;
            _language = options.Language;
            _tell = tell;
            Keeper = new SessionKeeper(url, options.Storage);
        }

        public SessionKeeper Keeper { get; }

        /// <summary>Null between two attempts, too.</summary>
        public Link? Link { get; private set; }

        public ClientStatus Status { get; private set; }

        public ClientException? LastError { get; private set; }

        /// <summary>With a registration or a login, or else with what the source gives.</summary>
        public void Enter(ClientMessage? greeting, Func<Task<Login>>? source)
        {
            End(null);
            Keeper.Start(greeting?.Login?.Session ?? "", greeting?.Login?.Character ?? "");
            _source = source;
            _backoff.Reset();
            Connect(greeting);
            SetStatus(ClientStatus.Connecting);
        }

        public bool Send(ClientMessage command)
        {
            if (Status != ClientStatus.Playing || Link is null) return false;
            Link.Send(command);
            _language = command.Language?.Tag ?? _language;
            return true;
        }

        /// <summary>Does what is due, and hands over each message that has come.</summary>
        public void Update(Action<ServerMessage> receive)
        {
            if (Status == ClientStatus.Reconnecting && Link is null && _now() >= _retryAt) Connect(null);
            if (_asked is { IsCompleted: true }) LogInWith(_asked);
            if (Link is not { } link) return;

            link.Listen();
            // A listener may close the client, or log in afresh.
            while (link == Link && link.Next() is { } message) receive(message);
            if (link != Link) return;
            link.CheckPulse();
            if (link.Failure is { } failure) Lose($"there is no connection to {_url}", failure);
        }

        public void NoteWelcome()
        {
            LastError = null;
            _backoff.Reset();
            SetStatus(ClientStatus.Playing);
        }

        /// <summary>False if the error only answers a command, and the game goes on.</summary>
        public bool Heed(Error error)
        {
            if (Status == ClientStatus.Playing && !Refusals.IsFinal(error.Code)) return false;
            if (Refusals.EndsSession(error.Code)) Keeper.Forget();
            var refusal = new ClientException(error.Code, error.Message);
            bool hasAnotherWayIn = error.Code == Refusals.BadSession && _source is not null;
            if (Refusals.WillPass(error.Code) || hasAnotherWayIn) Recover(refusal);
            else End(refusal);
            return true;
        }

        public void End(ClientException? error)
        {
            Disconnect();
            LastError = error;
            SetStatus(ClientStatus.Closed);
        }

        private void Connect(ClientMessage? greeting)
        {
            Disconnect();
            Link = new Link(_openTransport(), _now);
            if (!string.IsNullOrEmpty(_language))
            {
                Link.Send(new ClientMessage { Language = new Language { Tag = _language } });
            }
            if (greeting is not null) Link.Send(greeting);
            else if (Keeper.Current is { } session) Link.Send(new ClientMessage { Login = session });
            else _asked = AskAsync();
        }

        /// <summary>It is async so that a source which throws at once is like one that fails later.</summary>
        private async Task<Login> AskAsync()
        {
            if (_source is null) throw new InvalidOperationException("the server has given no session");
            return await _source().ConfigureAwait(false);
        }

        private void LogInWith(Task<Login> answer)
        {
            _asked = null;
            if (!answer.IsCompletedSuccessfully)
            {
                Lose("there are no credentials", answer.Exception?.InnerException ?? new TaskCanceledException());
                return;
            }
            Login login = ProtoMessage.ShallowCopy(answer.Result);
            if (Keeper.Character.Length > 0) login.Character = Keeper.Character;
            // A source that gives a session would only give the same one again.
            if (!string.IsNullOrEmpty(login.Session)) _source = null;
            Keeper.Start(login.Session ?? "", login.Character ?? "");
            Link?.Send(new ClientMessage { Login = login });
        }

        private void Lose(string what, Exception cause) =>
            Recover(new ClientException(ClientException.Disconnected, $"{what}: {cause.Message}", cause));

        private void Recover(ClientException error)
        {
            if (Status == ClientStatus.Connecting || !_reconnects)
            {
                End(error);
                return;
            }
            Disconnect();
            LastError = error;
            _retryAt = _now() + _backoff.Next();
            SetStatus(ClientStatus.Reconnecting);
        }

        private void Disconnect()
        {
            Link?.Dispose();
            Link = null;
            _asked = null;
        }

        private void SetStatus(ClientStatus status)
        {
            if (Status == status) return;
            Status = status;
            _tell(status);
        }
    }
}
