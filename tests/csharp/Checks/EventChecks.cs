using Passerby.Wire;
using static Passerby.Tests.Checks;

namespace Passerby.Tests;

internal static class EventChecks
{
    public static void ListenersHearTheirOwnTypeOnlyWithinUpdate()
    {
        using var scene = Scene.Playing();
        List<string> heard = [];
        scene.Client.On<Notice>(notice => heard.Add(notice.Text));
        scene.Server.Say(Scene.Notice("one"));
        Equal([], heard);
        scene.Say(new() { Chat = new() { Text = "other" } }, Scene.Notice("two"));
        Equal(["one", "two"], heard);
    }

    public static void AListenerThatIsRemovedIsNotCalledEvenForTheSameMessage()
    {
        using var scene = Scene.Playing();
        IDisposable? second = null;
        int calls = 0;
        scene.Client.On<Notice>(_ => second?.Dispose());
        second = scene.Client.On<Notice>(_ => calls++);
        scene.Say(Scene.Notice("one"));
        Equal(0, calls);
    }

    public static void AListenerThatThrowsCostsNoMessage()
    {
        using var scene = Scene.Playing();
        List<string> heard = [];
        scene.Client.On<Notice>(notice => throw new IOException(notice.Text));
        scene.Client.On<Notice>(notice => heard.Add(notice.Text));
        Equal("one", Throws<IOException>(() => scene.Say(Scene.Notice("one"))).Message);
        var both = Throws<AggregateException>(() => scene.Say(Scene.Notice("two"), Scene.Notice("three")));
        Equal(2, both.InnerExceptions.Count);
        Equal(["one", "two", "three"], heard);
        Equal(ClientStatus.Playing, scene.Client.Status);
    }

    public static void NothingIsHeardAfterAListenerHasClosed()
    {
        using var scene = Scene.Playing();
        scene.Client.On<Notice>(_ => scene.Client.Close());
        scene.Say(Scene.Notice("one"), Scene.Notice("two"));
        Equal("one", scene.Client.Latest<Notice>()?.Text);
        That(scene.Server.IsDisposed);
    }

    public static void AListenerMayNotUpdate()
    {
        using var scene = Scene.Playing();
        scene.Client.On<Notice>(_ => scene.Client.Update());
        Throws<InvalidOperationException>(() => scene.Say(Scene.Notice("one")));
    }

    public static void CodeAfterAnAwaitCanExpectTheVeryNextMessage()
    {
        using var scene = Scene.Playing();
        async Task<string> HearTwo() =>
            (await scene.Client.NextAsync<Notice>(each => each.Text != "a")).Text +
            (await scene.Client.NextAsync<Notice>()).Text;
        Task<string> both = HearTwo();
        scene.Say(Scene.Notice("a"), Scene.Notice("b"), Scene.Notice("c"));
        Equal("bc", both.IsCompleted ? both.Result : null);
    }

    public static void AnExpectationEndsOnAnErrorALossOrAClosedClient()
    {
        using var scene = Scene.Playing();
        Task refused = scene.Client.NextAsync<Dialogue>();
        scene.Say(Scene.Refusal("too_far"));
        Task lost = scene.Client.NextAsync<Dialogue>();
        scene.Drop();
        scene.Client.Close();
        Task late = scene.Client.NextAsync<Dialogue>();
        Equal(["too_far", "disconnected", "disconnected"], new[] { refused, lost, late }.Select(CodeOf));
    }

    public static void AFrameWithoutNewsMakesNoGarbage()
    {
        using var scene = Scene.Playing();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = 0; frame < 100; frame++) scene.Pass(0.01);
        Equal(before, GC.GetAllocatedBytesForCurrentThread());
    }

    public static void TheLatestIsKeptUntilAWelcome()
    {
        using var scene = Scene.Playing();
        scene.Say(new() { Guild = new() { Name = "Owls" } }, new() { Guild = new() { Name = "Bats" } });
        Equal("Bats", scene.Client.Latest<Guild>()?.Name);
        scene.Admit();
        Equal(null, scene.Client.Latest<Guild>());
    }

    public static void AnOrderThatIsSentAgainGetsTheNewEpoch()
    {
        using var scene = Scene.Playing();
        var home = new ClientMessage { Move = new() { X = 3 } };
        scene.Client.Send(home);
        scene.Say(new ServerMessage { Teleport = new() { Epoch = 2 } });
        scene.Client.Send(home);
        Equal([1u, 2u], scene.Server.Commands.Select(each => each.Move).OfType<Move>().Select(each => each.Epoch));
    }
}
