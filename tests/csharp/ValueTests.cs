// What crosses between C# and C: each way of converting, and that a step converts without allocating.
using System.Numerics;
using System.Text;

static class ValueTests
{
    static void AllocatesNothing(Action tick)
    {
        for (int i = 0; i < 30; i++)
            tick();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 300; i++)
            tick();
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
    }

    public static void AStepAllocatesNothing()
    {
        using var world = new World(Demo);
        using var layer = new Layer(world);
        using var view = new View(world);
        view.SetLayer(layer);
        Position start = view.ParseLocation("dungeon_entrance");
        using var body = new Body(view);
        body.Place(view, start);
        AllocatesNothing(() =>
        {
            body.Step(view, new() { Forward = 1, Turn = 1 }, Acd.Tick);
            view.Cast(start, body.GetState().Position);
        });
        That(body.GetState().Position != start);

        using var map = new WalkMap(world);
        map.SetLandblocks([start.Cell]);
        using var bodies = new Bodies(world, 8);
        for (uint id = 1; id <= 8; id++)
            bodies.Add(view, new() { Id = id }).Place(view, start);
        Chaser[] chasers = [.. bodies.Select(_ => new Chaser { Map = map, Order = ChaseOrder.Flee, Target = start })];
        var (inputs, events, states) = (new Input[8], new StepEvents[8], new BodyState[8]);
        using var chase = new Chase(world);
        using var crowd = new Crowd(world, new() { Layer = layer, Blocking = true });
        AllocatesNothing(() =>
        {
            chase.Steer(bodies, chasers, Acd.Tick, inputs);
            crowd.Step(bodies, inputs, Acd.Tick, events);
            bodies.GetStates(states);
        });
        That(states[7].Position.Origin != start.Origin && events[7].FromCell != 0);

        using Player player = PlayerAt(world, "cellar_cellar");
        using var follower = new Follower(player.View.ParseLocation("house_balcony"));
        player.SetPilot(follower.Steer);
        int polled = 0;
        AllocatesNothing(() =>
        {
            player.Update(Acd.Tick);
            player.GetState();
            while (player.Poll(out _))
                polled++;
        });
        That(polled > 2);
    }

    public static void BodiesAreCountedCopiedAndRemoved()
    {
        using var world = new World(Demo);
        using var view = new View(world);
        using var bodies = new Bodies(world, 2);
        using var crowd = new Crowd(world);
        bodies.Add(view);
        bodies.Add(view).Place(view, view.ParseLocation("crossroads"));
        Throws<InvalidOperationException>(() => bodies.Add(view));
        Throws<ArgumentException>(() => crowd.Step(bodies, new Input[1], Acd.Tick));
        Throws<ArgumentException>(() => crowd.Step(bodies, new Input[2], Acd.Tick, new StepEvents[1]));
        Position placed = bodies[1].GetState().Position;
        bodies.RemoveAt(0);
        Equal(bodies.Single().GetState().Position, placed);
        Throws<ArgumentOutOfRangeException>(() => bodies.RemoveAt(1));

        using var saved = new Body(view);
        bodies[0].CopyTo(saved);
        That(bodies[0].CatchUp(view, default, 0).Flags == StepFlags.None);
        Equal(saved.GetState().Position, placed);
        Equal(Throws<AcdreamException>(() => saved.Step(view, default, -1)).Code, ErrorCode.Argument);
    }

    public static void PositionsConvertToAndFromAce()
    {
        // Facing east. ACE's constructor takes w last, and its /loc prints w first.
        const float Half = 0.70710677f;
        var position = Position.FromAce(0xA9B40019, 84, 7.1f, 94.005f, 0, 0, -Half, Half);
        Equal(MathF.Round(Acd.HeadingOfRotation(position.Rotation)), 90);
        That(position.ToString().StartsWith("0xA9B40019 [84.000000 7.100000 94.00"));
        That(position.ToString().EndsWith("] 0.707107 0.000000 0.000000 -0.707107"));
        Equal(position.ToAce(), (0xA9B40019, 84, 7.1f, 94.005f, 0, 0, -Half, Half));
        if (!IsStandard)
            ConvertByNumerics(position);
    }

    static void ConvertByNumerics(Position position)
    {
        Vector3 origin = position.Origin;
        Quaternion rotation = position.Rotation;
        That(Vector3.Distance(Vector3.Transform(Vector3.UnitY, rotation), Vector3.UnitX) < 1e-6);
        Equal(new Position(position.Cell, origin, rotation), position);
    }

    public static void AnExceptionCarriesTheMessage()
    {
        AcdreamException thrown = Throws<AcdreamException>(() => Trace.Read("nö such 🗺.csv"));
        That(thrown.Code == ErrorCode.NotFound && thrown.Message.Contains("nö such 🗺.csv"));
    }

    public static void ARouteKeepsBytesThatAreNotUtf8()
    {
        new Nav { Kind = NavKind.Once, Nodes = [new() { Type = NodeType.Chat, Text = "cafe" }] }.Write("a.nav");
        byte[] latin = Encoding.Latin1.GetBytes(File.ReadAllText("a.nav").Replace("cafe", "café"));
        File.WriteAllBytes("a.nav", latin);
        Nav.Read("a.nav").Write("b.nav");
        That(File.ReadAllBytes("b.nav").SequenceEqual(latin));
    }

    public static void RoutesArePlannedCheckedAndMended()
    {
        using var world = new World(Demo);
        using var view = new View(world);
        Position[] stops = [view.ParseLocation("crossroads"), view.ParseLocation("cottage_bedroom")];
        var nav = Nav.Plan(world, stops, NavKind.Once);
        That(nav.Nodes.Length > 2 && nav.Check(world).Count == 0);
        Nav straight = nav.Splice(1, nav.Nodes.Length - 2, []);
        Equal(straight.Check(world, default, out Nav mended).Single().Verdict, NavVerdict.Mended);
        That(mended.Nodes.Length > 2 && mended.FindNeeds(world).Seconds > 1);
    }

    public static void ScenesAndAuditsGiveTheirLists()
    {
        using var world = new World(Demo);
        using var scene = Scene.Read(world, $"{Demo}/quest.sql");
        NamedPlace keeper = scene.ListPlaces("vault keeper").Single();
        That(scene.IdsIn(keeper.Position.Cell).Any(id => scene.GetEntry((int)id - 1)?.Name == keeper.Name));
        That(scene.GetEntry(int.MaxValue) == null);
        Position buried = scene.ParseLocation(null, "0x01430100 [500 500 500]");
        using var audit = Audit.Landblock(world, buried.Cell,
            new() { OnlySpawns = true, Spawns = [new() { Position = buried, Line = 7 }], SpawnFile = "mine" });
        That(audit.GetInfo().Findings.Single() is { Fault: true, Line: 7, File: "mine", Trace: null });
    }

    public static void AMapIsDrawnOnlyIntoPixelsThatHoldIt()
    {
        using var world = new World(Demo);
        using var map = new Map(world, [0x01430000]);
        MapViewport viewport = map.Fit(0, 64);
        map.Draw(viewport);
        That(viewport.Picture.Pixels.Distinct().Count() > 5);
        viewport.Picture.Height++;
        Throws<ArgumentException>(() => map.Draw(viewport));
    }

    public static void ABotHearsItsCompanion()
    {
        using var world = new World(Demo);
        using var view = new View(world);
        Position start = view.ParseLocation("crossroads");
        using var bot = new Bot(world, new() { Start = start });
        Bot ada = bot.AddCompanion("Ada", start);
        bot.Wait(1);
        ada.Say("hello");
        BotEvent happened;
        do
            bot.Wait(1, out happened);
        while (happened.Kind is not (News.Heard or News.None));
        That(happened is { Text: "hello", Object.Name: "Ada" });
        That(bot.Live == null && bot.Find(new() { Name = "ada" }, out _));
    }

    public static void ALiveClientGivesItsDatagrams()
    {
        using var world = new World(Demo);
        using var live = new Live(world, new() { Account = "lovelace", Password = "secret", AllowDemoWorld = true });
        live.Update(0);
        That(live.Take(out Datagram login) && Encoding.ASCII.GetString(login.Bytes).Contains("lovelace"));
        That(!live.Take(out _));
    }

    public static void AMoveIsJudgedWithAReason()
    {
        using var world = new World(Demo);
        using var view = new View(world);
        using var body = new Body(view);
        using var checker = new MoveChecker();
        checker.CheckMove(view, body, new() { Position = view.ParseLocation("crossroads") });
        MoveVerdict verdict = checker.CheckMove(view, body,
            new() { Time = 0.1, Position = view.ParseLocation("cliff_top") });
        That(verdict is { Outcome: MoveOutcome.TooFast, Reason.Length: > 10 });
    }
}
