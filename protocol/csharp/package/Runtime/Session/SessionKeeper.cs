#nullable enable
using Passerby.Wire;

namespace Passerby
{
    /// <summary>Keeps what it takes to come back, in the storage too if there is one.</summary>
    internal sealed class SessionKeeper
    {
        private readonly string _key;
        private readonly ISessionStorage? _storage;
        private string _token = "";
        private (string Token, string Character) _saved;

        public SessionKeeper(string url, ISessionStorage? storage)
        {
            _key = $"passerby.session {url}";
            _storage = storage;
        }

        /// <summary>The one that was last played or asked for, or empty. It outlasts the token.</summary>
        public string Character { get; private set; } = "";

        public Login? Current => _token.Length > 0 ? new Login { Session = _token, Character = Character } : null;

        public Login? Stored => _storage?.Load(_key)?.Split('\n') is { Length: 2 } lines
            ? new Login { Session = lines[0], Character = lines[1] }
            : null;

        /// <summary>Nothing is stored until the server has accepted it.</summary>
        public void Start(string token, string character) => (_token, Character) = (token, character);

        /// <summary>Null leaves either as it is.</summary>
        public void Keep(string? token, string? character)
        {
            (_token, Character) = (token ?? _token, character ?? Character);
            if (_token.Length == 0 || _saved == (_token, Character)) return;
            _saved = (_token, Character);
            _storage?.Save(_key, $"{_token}\n{Character}");
        }

        /// <summary>Another client may have stored a newer one, and that stays.</summary>
        public void Forget()
        {
            string token = _token;
            (_token, _saved) = ("", default);
            if (Stored?.Session == token) _storage?.Delete(_key);
        }
    }
}
