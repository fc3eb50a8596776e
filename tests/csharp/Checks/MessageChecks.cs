using Passerby.Wire;
using static Passerby.Tests.Checks;

namespace Passerby.Tests;

internal static class MessageChecks
{
    public static void AOneofHoldsWhatWasSetLast()
    {
        var order = new PartyOrder { Invite = "Bo", Kick = "Cy", Promote = null };
        That(order is { Invite: null, Kick: "Cy", Order: "Cy" });
        order.Kick = null;
        Equal(null, order.Order);
    }

    public static void AMessageWithoutACommandIsRefused() =>
        Throws<ArgumentException>(() => Frames.Encode(new ClientMessage()));

    public static void ScriptValuesAreReadByTheirKind()
    {
        var value = ScriptValue.Record(("scores", ScriptValue.List(12, "Ann")));
        That(value["scores"][0].Number == 12 && value["scores"][1].Text == "Ann");
        Equal("\"Ann\" is not a number", Throws<InvalidCastException>(() => _ = value["scores"][1].Number).Message);
    }

    public static void ANumberThatWouldBeRoundedIsRefused() =>
        Throws<ArgumentOutOfRangeException>(() => ScriptValue.List((1L << 53) + 1));
}
