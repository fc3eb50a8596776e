using Passerby.Tests;

switch (args)
{
    case ["drive"]:
        Driver.Serve();
        return 0;
    case ["check"]:
        return Checks.RunAll();
    default:
        Console.Error.WriteLine("usage: Passerby.Tests drive | check");
        return 2;
}
