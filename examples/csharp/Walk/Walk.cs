// Follows a route between two places, and says which cells it passes.
// Usage: Walk DATA-FOLDER [FROM TO]
using Acdream;

if (args.Length != 1 && args.Length != 3)
{
    Console.Error.WriteLine("usage: Walk DATA-FOLDER [FROM TO]");
    return 2;
}
var (from, to) = args.Length == 3 ? (args[1], args[2]) : ("cellar_cellar", "house_balcony");
try
{
    using var world = new World(args[0]);
    using var scene = Scene.Read(world);
    using var player = new Player(world, new() { Scene = scene });
    player.Place(player.View.ParseLocation(from));
    using var follower = new Follower(player.View.ParseLocation(to));
    player.SetPilot(follower.Steer);

    int ticks = 0;
    while (follower.GetState().Outcome is RouteOutcome.Searching or RouteOutcome.Found)
    {
        player.Update(Acd.Tick);
        ticks++;
        while (player.Poll(out PlayerEvent happened))
            if (happened.Kind == EventKind.ChangedCell)
                Console.WriteLine($"entered {happened.Position}");
    }
    FollowerState end = follower.GetState();
    bool arrived = end.Outcome == RouteOutcome.Arrived;
    Console.WriteLine(arrived ? $"arrived in {ticks * Acd.Tick:F1} s" : end.Reason);
    return arrived ? 0 : 1;
}
catch (AcdreamException failure)
{
    Console.Error.WriteLine(failure.Message);
    return 2;
}
