// The package against the headers and against C programs.
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using System.Xml.Linq;

static class PackageTests
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static |
        BindingFlags.Instance | BindingFlags.DeclaredOnly;

    static string[] Functions() => Directory.GetFiles(Headers)
        .SelectMany(header => Regex.Matches(File.ReadAllText(header), @"(?m)^ACD_API [^;(]*?(acd_\w+)\("))
        .Select(found => found.Groups[1].Value).ToArray();

    static bool Calls(byte[] code, MethodInfo callee)
    {
        const byte CallInstruction = 0x28;
        return code.AsSpan().IndexOf([CallInstruction, .. BitConverter.GetBytes(callee.MetadataToken)]) >= 0;
    }

    public static void EveryFunctionIsDeclaredExportedAndWrapped()
    {
        byte[][] safeCode = Package.GetTypes().Where(type => type != typeof(Native))
            .SelectMany(type => type.GetMethods(Any).Concat<MethodBase>(type.GetConstructors(Any)))
            .Select(method => method.GetMethodBody()?.GetILAsByteArray() ?? []).ToArray();
        ILookup<string, MethodInfo> declared = typeof(Native).GetMethods().ToLookup(method => method.Name);
        string[] functions = Functions();
        Equal(functions.Length, declared.Count(overloads => overloads.Key.StartsWith("acd_")));
        foreach (string name in functions)
        {
            Marshal.Prelink(declared[name].First());
            That(declared[name].Any(overload => safeCode.Any(code => Calls(code, overload))),
                $"the safe layer calls {name}");
        }
    }

    public static void TheReferenceHasTheHeadersComments()
    {
        string path = Directory.GetFiles("out/packages", "Acdream.Managed.xml", SearchOption.AllDirectories)[0];
        string safe = string.Concat(XDocument.Load(path).Descendants("member")
            .Where(member => !member.Attribute("name")!.Value.Contains("Acdream.Native."))
            .Select(member => Regex.Replace(member.Value, @"\s+", " ")));
        That(safe.Contains("It ends as RouteOutcome.Cancelled once it has brought the player to rest."));
        foreach (string name in Functions().Where(name => !Regex.IsMatch(name, "_(free|close|size)$")))
            That(safe.Contains($"In C, {name}."), $"the reference names {name}");
    }

    public static void WindowsCanTellTheTwoLibrariesApart() =>
        That(!Path.GetFileName(Package.Location).Equals("acdream.dll", StringComparison.OrdinalIgnoreCase));

    // A struct without pointers is handed to the library as it lies in memory.
    public static void PlainStructsAreLaidOutAsInC()
    {
        var step = new StepEvents { ImpactSpeed = 2, TouchedCount = 3 };
        acd_step_events nativeStep = MemoryMarshal.Cast<StepEvents, acd_step_events>([step])[0];
        That(nativeStep is { impact_speed: 2, touched_count: 3 });
        var input = new Input { Turn = -1, Face = true, Charge = 1, Jump = 0.5f };
        acd_input nativeInput = MemoryMarshal.Cast<Input, acd_input>([input])[0];
        That(nativeInput is { turn: -1, run: 0, face: 1, charge: 1, jump: 0.5f });
        Rules rules = Acd.ParseRules("ace,unstick=1,gravity=5,retail_ticks=1");
        That(rules is { Glide: false, Unstick: true, Gravity: 5, RetailTicks: true });
    }

    public static void TheTourGivesTheSameBitsAsC()
    {
        Run($"{Build}/acdream", "walk", $"{Demo}/tour.txt", "--dat", Demo, "--trace", "c.csv");
        using var world = new World(Demo);
        using var scene = Scene.Read(world);
        using var player = new Player(world, new() { Scene = scene, RecordTicks = Acd.RecordAll });
        using var script = Script.Read(player.View, $"{Demo}/tour.txt");
        var notes = new List<string>();
        script.Run(player, new() { Note = notes.Add });
        using Trace trace = player.Trace();
        trace.Write("csharp.csv");
        Equal(notes[0], "over the terrain");
        That(File.ReadAllLines("c.csv").Length > 1000);
        That(File.ReadAllBytes("csharp.csv").SequenceEqual(File.ReadAllBytes("c.csv")));
    }

    static string RunExample(string name) => Run(Environment.ProcessPath!, $"out/{name}.dll", Demo);

    public static void TheExamplesRun()
    {
        That(RunExample("Walk").Contains("\narrived in "));
        if (IsStandard)
            return;
        string chases = RunExample("Server");
        That(chases.Contains("gives chase"));
        Equal(chases, Run($"{Build}/examples/example_server", Demo));
    }

    public static unsafe void TheCNamesWork()
    {
        Native.Check(Native.acd_world_open(Demo, null, out acd_world* world, out acd_error error), error);
        Native.Check(Native.acd_view_create(world, out acd_view* view, out error), error);
        acd_status status = Native.acd_parse_location(view, "Ærø", 0, out _, out error);
        Native.acd_view_free(view);
        Native.acd_world_close(world);
        acd_error failure = error;
        AcdreamException thrown = Throws<AcdreamException>(() => Native.Check(status, failure));
        That(thrown.Status == acd_status.ACD_ERROR_FORMAT && thrown.Message.Contains("Ærø"));
    }
}
