using Passerby.Wire;
using static Passerby.Tests.Checks;

namespace Passerby.Tests;

internal static class SessionChecks
{
    public static void ALoginEndsWithTheCharacterInViewOrWithTheRefusal()
    {
        using var scene = new Scene(language: "es");
        Task refused = scene.Client.RegisterAsync("Ann", "short");
        Equal("es", scene.Server.Commands[0].Language?.Tag);
        scene.Say(Scene.Refusal("bad_password"));
        Equal("bad_password", CodeOf(refused));

        Task<string?> name = scene.Client.RegisterAsync("Ann", "open sesame")
            .ContinueWith(_ => scene.Client.View.Self?.Entity.Name, TaskContinuationOptions.ExecuteSynchronously);
        scene.Admit();
        Equal("Ann", name.IsCompleted ? name.Result : null);
    }

    public static void AnotherClientResumesFromTheStorage()
    {
        using var first = Scene.Playing();
        using var second = new Scene(storage: first);
        Task<bool> resumed = second.Client.ResumeAsync();
        Equal(new Login { Session = "token", Character = "Ann" }, second.Server.Commands[0].Login);
        second.Admit();
        That(resumed.IsCompleted && resumed.Result);

        using var stranger = new Scene();
        That(!stranger.Client.ResumeAsync().Result);
    }

    public static void AnEndedSessionIsForgottenButANewerOneStays()
    {
        using var first = Scene.Playing();
        using var second = new Scene(storage: first);
        second.Client.ResumeAsync();
        second.Admit("newer");
        first.Say(Scene.Refusal("logged_out"));
        Equal(["newer\nAnn"], first.Stored.Values.ToList());
        second.Say(Scene.Refusal("banned"));
        Equal(0, first.Stored.Count);
    }

    public static void ALogoutSaysWhetherTheServerWasTold()
    {
        foreach ((string answer, bool isRevoked) in new[] { ("logged_out", true), ("unavailable", false) })
        {
            using var scene = Scene.Playing();
            Task<bool> logout = scene.Client.LogoutAsync();
            scene.Say(Scene.Refusal(answer));
            That(logout.IsCompleted && logout.Result == isRevoked);
            That(scene.Client is { Status: ClientStatus.Closed, Session: null } && scene.Stored.Count == 0);
        }
    }

    public static void ALogoutWhileAwayStopsTheReturn()
    {
        using var scene = Scene.Playing();
        scene.Drop();
        Task<bool> logout = scene.Client.LogoutAsync();
        That(logout.IsCompleted && !logout.Result);
        That(scene.Client is { Status: ClientStatus.Closed, Session: null });
    }

    public static void TheSourceIsAskedAgainOnlyWhenTheSessionHasEnded()
    {
        using var scene = new Scene();
        int tickets = 0;
        scene.Client.LoginWithAsync(() => Task.FromResult(new Login { Ticket = $"ticket {++tickets}" }));
        scene.Admit();
        scene.Drop();
        Equal("token", scene.Server.Commands[0].Login?.Session);
        scene.Say(Scene.Refusal("bad_session"));
        scene.Pass(1);
        Equal(new Login { Ticket = "ticket 2", Character = "Ann" }, scene.Server.Commands[0].Login);
    }

    public static void ASourceThatFailsIsNamedAsTheCause()
    {
        using var scene = new Scene();
        Task login = scene.Client.LoginWithAsync(() => throw new TimeoutException("no ticket today"));
        scene.Client.Update();
        Equal("there are no credentials: no ticket today", login.Exception?.InnerException.Message);
    }

    public static void WaitsGrowToALimitAndStartAgainAfterAWelcome()
    {
        using var scene = Scene.Playing();
        foreach (double mean in new[] { 0.25, 0.5, 1, 2, 4, 5, 5 })
        {
            double wait = scene.Drop();
            That(wait >= mean / 2 && wait <= mean * 1.5 + 0.03);
        }
        scene.Admit();
        That(scene.Drop() < 0.5);
        That(scene.Lines.SkipLast(1).All(each => each.IsDisposed));
    }

    public static void ComingBackCanBeTurnedOff()
    {
        using var scene = Scene.Playing(reconnect: false);
        scene.Drop();
        That(scene.Lines.Count == 1 && scene.Client.Status == ClientStatus.Closed);
        Equal("there is no connection to game: cut", scene.Client.LastError?.Message);
    }

    public static void ASilentServerIsLeftButAPausedGameStays()
    {
        using var scene = Scene.Playing();
        scene.Server.Say(new() { Pong = new() { Token = scene.Server.Commands[^1].Ping!.Token } });
        scene.Pass(0.125);
        Equal(125, scene.Client.RoundTrip.TotalMilliseconds);
        scene.Pass(600);
        scene.Pass(9);
        Equal(ClientStatus.Playing, scene.Client.Status);
        scene.Pass(2);
        Equal(ClientStatus.Reconnecting, scene.Client.Status);
    }

    public static void ALoginMayWaitOutAFightButNotForEver()
    {
        using var scene = new Scene();
        Task login = scene.Client.LoginAsync(new Login { Ticket = "ticket" });
        scene.Pass(70);
        That(!login.IsCompleted);
        scene.Pass(10);
        Equal("disconnected", CodeOf(login));
    }
}
