// Callbacks that throw, or that do what they must not.
static class CallbackTests
{
    sealed class Mine : Exception;

    public static void AnExceptionReachesTheCallerAndTheObjectsGoOn()
    {
        using var world = new World(Demo);
        using Player player = PlayerAt(world, "crossroads");
        int calls = 0;
        player.SetPilot(_ =>
        {
            calls++;
            throw new Mine();
        });
        Throws<Mine>(() => player.Update(1));
        Equal(calls, 1);
        player.SetPilot(null);

        Position here = player.GetState().Body.Position;
        player.View.SetProbe(_ => throw new Mine());
        Throws<Mine>(() => player.Place(here));
        player.View.SetProbe(null);

        using var script = Script.Parse(player.View, "note hello\n", "test");
        Throws<Mine>(() => script.Run(player, new() { Note = _ => throw new Mine() }));
        Throws<Mine>(() => Script.Read(player.View, $"{Demo}/tour.txt", new() { OnLocation = _ => throw new Mine() }));

        NavNode point = new() { At = MapPoint.Of(here) }, chat = new() { Type = NodeType.Chat, Text = "/hi" };
        using var follower = new NavFollower(new() { Kind = NavKind.Once, Nodes = [point, chat, point] },
            new() { Act = _ => throw new Mine() });
        player.SetPilot(follower.Steer);
        Throws<Mine>(() => player.Update(2));
        player.Update(2);
        Equal(follower.GetState().Outcome, RouteOutcome.Cancelled);
    }

    public static void APilotMaySteerButNotUpdate()
    {
        using var world = new World(Demo);
        using Player player = PlayerAt(world, "crossroads");
        player.SetPilot(given =>
        {
            That(given == player);
            given.Face(90);
            Throws<InvalidOperationException>(() => given.Update(1));
            given.SetPilot(null);
        });
        Collect();
        player.Update(1);
        Equal(MathF.Round(Acd.HeadingOfRotation(player.GetState().Body.Position.Rotation)), 90);
    }

    public static void APilotMayDisposeOfEverything()
    {
        var world = new World(Demo);
        Player player = PlayerAt(world, "crossroads");
        var follower = new Follower(player.View.ParseLocation("cottage_inside"));
        player.SetPilot(given =>
        {
            follower.Steer(given);
            follower.Dispose();
            player.Dispose();
            world.Dispose();
        });
        Throws<ObjectDisposedException>(() => player.Update(1));
        That(world.IsClosed);
    }

    public static void AProbeMayNotUseTheLibrary()
    {
        using var world = new World(Demo);
        var view = new View(world);
        using var body = new Body(view);
        Position start = view.ParseLocation("crossroads");
        view.SetProbe(_ => body.GetState());
        Throws<InvalidOperationException>(() => body.Place(view, start));
        view.SetProbe(_ => view.Dispose());
        body.Place(view, start);
        Throws<ObjectDisposedException>(() => body.Place(view, start));
        Equal(body.GetState().Position.Cell, start.Cell);
    }

    public static void AnExceptionWithNoCallerIsOnlyTraced()
    {
        var heard = new StringWriter();
        using var listener = new System.Diagnostics.TextWriterTraceListener(heard);
        System.Diagnostics.Trace.Listeners.Add(listener);
        using var world = new World(Demo);
        using Player player = PlayerAt(world, "crossroads");
        player.SetPilot(_ => throw new Mine());
        unsafe
        {
            // Past the safe layer, as the library's own threads are.
            Native.acd_player_update((acd_player*)player.DangerousGetHandle(), Acd.Tick, out _);
        }
        System.Diagnostics.Trace.Listeners.Remove(listener);
        That(heard.ToString().Contains(nameof(Mine)));
        player.GetState();
    }
}
