using Passerby.Wire;

namespace Passerby.Tests;

/// <summary>A client whose clock, storage and server are all in the check's hands.</summary>
internal sealed class Scene : ISessionStorage, IDisposable
{
    public Scene(bool reconnect = true, string? language = null, ISessionStorage? storage = null)
    {
        Client = new Client("game", new ClientOptions
        {
            Reconnect = reconnect,
            Language = language,
            Storage = storage ?? this,
            Clock = () => Now,
            OpenTransport = _ =>
            {
                Lines.Add(new Line());
                return Server;
            },
        });
    }

    public Client Client { get; }

    public TimeSpan Now { get; private set; }

    public Dictionary<string, string> Stored { get; } = [];

    /// <summary>All connections so far.</summary>
    public List<Line> Lines { get; } = [];

    public Line Server => Lines[^1];

    public static Scene Playing(bool reconnect = true)
    {
        var scene = new Scene(reconnect);
        scene.Client.LoginAsync(new Login { Name = "Ann", Password = "open sesame" });
        scene.Admit();
        return scene;
    }

    public static ServerMessage Refusal(string code) => new() { Error = new() { Code = code } };

    public static ServerMessage Notice(string text) => new() { Notice = new() { Text = text } };

    public void Admit(string token = "token") => Say(
        new() { Session = new() { Token = token } },
        new() { Welcome = new() { Id = 1, Rate = 20, Epoch = 1 } },
        new() { Snapshot = new() { Enter = { new Entity { Id = 1, Kind = "player", Name = "Ann" } } } });

    /// <summary>They come within one frame.</summary>
    public void Say(params ServerMessage[] messages)
    {
        foreach (ServerMessage each in messages) Server.Say(each);
        Client.Update();
    }

    public void Pass(double seconds)
    {
        Now += TimeSpan.FromSeconds(seconds);
        Client.Update();
    }

    /// <summary>Loses the connection, and gives the seconds until the next.</summary>
    public double Drop()
    {
        Server.IsLost = true;
        (TimeSpan start, int count) = (Now, Lines.Count);
        while (Lines.Count == count && Now - start < TimeSpan.FromMinutes(1)) Pass(0.01);
        return (Now - start).TotalSeconds;
    }

    public string? Load(string key) => Stored.GetValueOrDefault(key);

    public void Save(string key, string text) => Stored[key] = text;

    public void Delete(string key) => Stored.Remove(key);

    public void Dispose() => Client.Dispose();
}
