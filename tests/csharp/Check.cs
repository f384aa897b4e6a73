// Runs every public method of the classes named *Tests, and holds what they share.
// Usage, in a scratch folder with a copy of data/demo: Tests HEADERS BUILD [TEST...]
using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Versioning;

static class Check
{
    public static readonly string Demo = Path.GetFullPath("data/demo");
    public static readonly Assembly Package = typeof(World).Assembly;

    public static string Headers { get; private set; } = "";
    public static string Build { get; private set; } = "";

    static string Framework => Package.GetCustomAttribute<TargetFrameworkAttribute>()!.FrameworkName;

    // That build lacks the conversions to System.Numerics.
    public static bool IsStandard => Framework.StartsWith(".NETStandard");

    static int Main(string[] args)
    {
        (Headers, Build) = (args[0], args[1]);
        MethodInfo[] tests = typeof(Check).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(test => args.Length == 2 || args.Contains(test.Name)).ToArray();
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                failed++;
            }
        }
        Console.WriteLine($"{Framework}: {tests.Length - failed} of {tests.Length} tests passed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }

    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string text = "")
    {
        if (!holds)
            throw new Exception($"not so: {text}");
    }

    public static void Equal<T>(T actual, T expected) =>
        That(EqualityComparer<T>.Default.Equals(actual, expected), $"{actual} is {expected}");

    public static T Throws<T>(Action action, [CallerArgumentExpression(nameof(action))] string text = "")
        where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception($"no {typeof(T).Name} from {text}");
    }

    // Its standard output.
    public static string Run(string program, params string[] arguments)
    {
        var start = new ProcessStartInfo(program, arguments) { RedirectStandardOutput = true };
        using Process process = Process.Start(start)!;
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        That(process.ExitCode == 0, $"{program} {arguments[0]} succeeds");
        return output;
    }

    public static Player PlayerAt(World world, string place, PlayerOptions options = default)
    {
        var player = new Player(world, options);
        player.Place(player.View.ParseLocation(place));
        return player;
    }

    public static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}
