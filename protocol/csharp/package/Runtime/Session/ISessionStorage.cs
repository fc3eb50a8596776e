#nullable enable
namespace Passerby
{
    /// <summary>Keeps a session between runs of the game. Whoever can read it can play as the account.</summary>
    public interface ISessionStorage
    {
        /// <summary>Null or empty if there is none.</summary>
        string? Load(string key);

        void Save(string key, string text);

        void Delete(string key);
    }
}
