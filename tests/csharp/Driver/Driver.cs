using System.Globalization;
using System.Security.Cryptography.X509Certificates;
using System.Text;
using Passerby.Wire;

namespace Passerby.Tests;

/// <summary>The conformance suite's driver for the C# library.</summary>
internal sealed class Driver : IDisposable
{
    private const string Features =
        "tcp tls ws wss reconnection epochs view interpolation facing projectiles panels tiles";

    private readonly List<string> _heard = [];
    private X509Certificate? _trusted;
    private Client? _client;

    private Client Client => _client ?? throw new InvalidOperationException("there has been no 'connect'");

    public static void Serve()
    {
        using var driver = new Driver();
        using var requests = new StreamReader(Console.OpenStandardInput());
        using var answers = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding()) { AutoFlush = true };
        while (requests.ReadLine()?.Split(' ', 2) is { } words) answers.WriteLine(driver.Answer(words[0], words[^1]));
    }

    public void Dispose()
    {
        _client?.Dispose();
        _heard.Clear();
    }

    private static string HexOf(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "");

    private static byte[] BytesOf(string hex) =>
        [.. Enumerable.Range(0, hex.Length / 2).Select(at => Convert.ToByte(hex.Substring(2 * at, 2), 16))];

    private static string Decode(string[] pieces)
    {
        var decoder = new FrameDecoder();
        List<ServerMessage> messages = [];
        try
        {
            foreach (string hex in pieces)
            {
                decoder.Feed(BytesOf(hex));
                while (decoder.Next() is { } message) messages.Add(message);
            }
            return JsonForm.Write(new { messages, damaged = false });
        }
        catch (ProtocolException)
        {
            return JsonForm.Write(new { messages, damaged = true });
        }
    }

    private static string Describe(WorldView view, double tick) => JsonForm.Write(new
    {
        view.Epoch,
        Objects = view.Objects.Values.Select(each => Moved(each.Entity, each.At(tick))),
        Facings = view.Objects.ToDictionary(each => each.Key, each => each.Value.Facing),
        Projectiles = view.Projectiles(tick).Select(each => new { each.Id, each.Kind, each.Motion.X, each.Motion.Y }),
        Panels = view.Panels.Values,
        Tiles = view.ChangedTiles.Select(each => new object[] { each.Key.X, each.Key.Y, each.Value }),
    });

    private static Entity Moved(Entity entity, MotionState motion)
    {
        Entity copy = JsonForm.Parse<Entity>(JsonForm.Write(entity));
        (copy.X, copy.Y, copy.Vx, copy.Vy) = (motion.X, motion.Y, motion.Vx, motion.Vy);
        return copy;
    }

    private string Answer(string verb, string operands)
    {
        switch (verb)
        {
            case "features": return JsonForm.Write(Features.Split(' '));
            case "encode": return JsonForm.Write(HexOf(Frames.Encode(JsonForm.Parse<ClientMessage>(operands))));
            case "decode": return Decode(operands.Split(' '));
            case "send": return JsonForm.Write(Client.Send(JsonForm.Parse<ClientMessage>(operands)));
            case "poll": return Poll();
            case "view": return Describe(Client.View, double.Parse(operands, CultureInfo.InvariantCulture));
            case "trust": _trusted = new X509Certificate2(operands); break;
            case "connect": Connect(operands.Split(' ', 2)); break;
            case "close": Dispose(); break;
        }
        return "null";
    }

    private void Connect(string[] operands)
    {
        _client = new Client(operands[0], new ClientOptions { TrustedCertificate = _trusted });
        _client.OnMessage(message => _heard.Add(JsonForm.Write(message)));
        ClientMessage greeting = JsonForm.Parse<ClientMessage>(operands[1]);
        // A failure shows in `poll`.
        _ = greeting.Register is { } account
            ? _client.RegisterAsync(account.Name, account.Password)
            : _client.LoginAsync(greeting.Login!);
    }

    private string Poll()
    {
        Client.Update();
        string? closed = Client.Status == ClientStatus.Closed ? Client.LastError?.Code : null;
        string answer = $$"""{"messages":[{{string.Join(",", _heard)}}],"closed":{{JsonForm.Write(closed)}}}""";
        _heard.Clear();
        return answer;
    }
}
