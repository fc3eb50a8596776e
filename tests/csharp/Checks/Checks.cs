using System.Reflection;
using System.Runtime.CompilerServices;

namespace Passerby.Tests;

/// <summary>
/// Runs each public method of each class that is named "…Checks". The usual frameworks are NuGet packages.
/// </summary>
internal static class Checks
{
    public static int RunAll()
    {
        List<bool> outcomes =
        [
            .. from type in typeof(Checks).Assembly.GetTypes()
               where type != typeof(Checks) && type.Name.EndsWith(nameof(Checks), StringComparison.Ordinal)
               from check in type.GetMethods(BindingFlags.Public | BindingFlags.Static)
               select Passes(check),
        ];
        return outcomes.Count > 0 && !outcomes.Contains(false) ? 0 : 1;
    }

    public static void That(bool condition, [CallerLineNumber] int line = 0) => Equal(true, condition, line);

    /// <summary>They are compared in the JSON form.</summary>
    public static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0)
    {
        (string wanted, string got) = (JsonForm.Write(expected), JsonForm.Write(actual));
        if (wanted != got) throw new InvalidOperationException($"line {line}: expected {wanted}, and got {got}");
    }

    public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException($"line {line}: no {typeof(T).Name} was thrown");
    }

    /// <summary>The code of the exception with which the task has ended, if it has.</summary>
    public static string? CodeOf(Task task) => (task.Exception?.InnerException as ClientException)?.Code;

    /// <summary>For what other threads do. Only a check that is going to fail waits for long.</summary>
    public static void Until(Func<bool> condition, [CallerLineNumber] int line = 0) =>
        That(SpinWait.SpinUntil(condition, TimeSpan.FromMinutes(1)), line);

    private static bool Passes(MethodInfo check)
    {
        try
        {
            check.Invoke(null, null);
            Console.WriteLine($"ok      {check.DeclaringType.Name}.{check.Name}");
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED  {check.DeclaringType.Name}.{check.Name}: {failure.InnerException}");
            return false;
        }
    }
}
