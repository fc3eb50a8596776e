using Passerby.Wire;
using static Passerby.Tests.Checks;

namespace Passerby.Tests;

internal static class ViewChecks
{
    public static void OthersNeitherJumpNorOvershootWhenTicksComeInBatches()
    {
        foreach (int together in new[] { 1, 4 })
        {
            List<double> places = [.. DrawPacer(together).Skip(100)];
            That(places.Min() is > -0.001 and < 0.05 && places.Max() is > 1.95 and < 2.001);
            That(places.Zip(places.Skip(1), (before, after) => Math.Abs(after - before)).Max() < 0.05);
        }
    }

    public static void ThePictureLagsByTwoTicksAndFollowsAStall()
    {
        using var scene = Scene.Playing();
        scene.Pass(1);
        Equal(18, scene.Client.View.DisplayTick);
        scene.Say(new ServerMessage { Snapshot = new() { Tick = 5 } });
        Equal(3, scene.Client.View.DisplayTick);
    }

    public static void ASnapshotThatAListenerKeepsIsNotChanged()
    {
        using var scene = Scene.Playing();
        Snapshot first = scene.Client.Latest<Snapshot>()!;
        scene.Say(new ServerMessage { Snapshot = new() { Tick = 1, Update = { new Entity { Id = 1, X = 5 } } } });
        Equal([0, 5], new[] { first.Enter[0].X, scene.Client.View.Find("Ann")!.Entity.X });
    }

    public static void SpentProjectilesAreForgotten()
    {
        using var scene = Scene.Playing();
        foreach (uint tick in new uint[] { 0, 90, 100 })
        {
            var launch = new Launch { Tick = tick, Until = tick + 5, Shots = { new Shot { Id = tick } } };
            scene.Say(new ServerMessage { Launch = launch });
        }
        Equal([0, 1], new[] { scene.Client.View.Projectiles(1).Count(), scene.Client.View.Projectiles(91).Count() });
    }

    public static void WidgetsAreWalkedFromTheTopDown()
    {
        var row = new Widget { Id = "row", Row = new() { Widgets = { new Widget { Id = "inner" } } } };
        var list = new Widget { Id = "list", List = new() { Widgets = { row } } };
        var panel = new Panel { Body = { list, new Widget { Id = "last" } } };
        Equal(["list", "row", "inner", "last"], panel.AllWidgets().Select(each => each.Id));
    }

    /// <summary>Where one who turns round twice a second is drawn in each frame.</summary>
    private static IEnumerable<double> DrawPacer(int together)
    {
        int ms = 0;
        var view = new WorldView(() => TimeSpan.FromMilliseconds(ms));
        view.Apply(new() { Welcome = new() { Rate = 20 } });
        for (uint tick = 0; ms < 12_000; ms += 10)
        {
            for (; ((tick / together + 1) * together - 1) * 50 <= ms; tick++)
            {
                var snapshot = new Snapshot { Tick = tick };
                var pacer = new Entity { X = tick % 20 == 0 ? 0 : 2, Vx = tick % 20 == 0 ? 4 : -4 };
                if (tick % 10 == 0) (tick == 0 ? snapshot.Enter : snapshot.Update).Add(pacer);
                view.Apply(new() { Snapshot = snapshot });
            }
            if (view.Self is { } self) yield return self.At(view.DisplayTick).X;
        }
    }
}
