// One object of every class, each tied to as many of the others as it can be.
using System.Net;
using System.Net.Sockets;
using Socket = Acdream.Socket;

sealed class Everything
{
    // Stands where a server would, and never answers.
    static readonly UdpClient Silent = new(new IPEndPoint(IPAddress.Loopback, 0));

    public readonly List<Handle> Handles = [];

    // Each does some work with one of them.
    public readonly List<(Handle Handle, Action Use)> Uses = [];

    public Everything()
    {
        World world = Add(new World(Demo), world => world.GetUsage());
        Scene scene = Add(Scene.Read(world), scene => scene.Get(0));
        Layer layer = Add(new Layer(world), layer => layer.Remove(9));
        var view = new View(world);
        Position start = view.ParseLocation("cottage_outside"), goal = view.ParseLocation("cottage_inside");
        Add(view, view => view.Cast(start, goal)).SetLayer(layer);
        AddPlayers(world, scene, start, goal);
        AddServer(world, view, layer, view.ParseLocation("dungeon_entrance"));
        AddClients(world, scene, start, goal);
        Add(new Map(world, [start.Cell], new() { Around = start, Radius = 5 }), map => map.GetFloor(0));
        Add(new MapPath(), path => path.ListLandblocks());
        Add(new MoveChecker(), checker => checker.Restart());
        Add(new Capture(new() { LinkType = 1, Line = _ => { } }), capture => capture.Add(0, [1, 2]))
            .CheckMoves(view, default, default, _ => { });
        var (content, quest) = Content.Read(world, [$"{Demo}/quest.sql"], 0);
        Add(content!, content => content.HasLandblock(0x01430000));
        Add(Audit.Landblock(world, 0x01430000, new() { Content = content, Scene = quest, OnlySpawns = true }),
            audit => audit.GetInfo());
        Add(quest, quest => quest.GetCounts());
        Add(Scene.ReadFiles(null, [$"{Demo}/quest.sql"]), worldless => worldless.GetEntry(0));
    }

    T Add<T>(T handle, Action<T> use) where T : Handle
    {
        Handles.Add(handle);
        Uses.Add((handle, () => use(handle)));
        return handle;
    }

    void AddPlayers(World world, Scene scene, Position start, Position goal)
    {
        Traveller traveller = Add(new Traveller(), traveller => traveller.AddKey("key"));
        Player player = Add(new Player(world, new() { Scene = scene, Traveller = traveller, RecordTicks = 99 }),
            player => player.Update(Acd.Tick));
        player.Place(start);
        Add(new Route(player, goal), route => route.Search(50));
        Add(new Follower(goal), follower => follower.Route?.ListSteps()).Steer(player);
        Script script = Add(Script.Parse(player.View, "go cottage_inside\n", "test"), script => script.CheckLive());
        Add(new ScriptRunner(script), runner => runner.Follower?.GetState()).Steer(player);
        var nav = new Nav { Kind = NavKind.Once, Nodes = [new() { At = MapPoint.Of(start) }] };
        nav.Write("one.nav");
        Add(NavFile.Read("one.nav"), file => file.Get(0));
        Add(new NavFollower(nav), follower => follower.GetState()).Steer(player);
        player.Update(1);
        Trace trace = Add(player.Trace(), trace => trace.Write("kept.csv"));
        Add(new Replay(world, trace, new() { Record = true }), replay => replay.Run(1));
    }

    void AddServer(World world, View view, Layer layer, Position start)
    {
        Add(new Body(view), body => body.GetState()).Place(view, start);
        var map = new WalkMap(world, new() { Layer = layer });
        Add(map, map => map.SetLandblocks([]));
        Add(new WalkQuery(world), _ => { });
        Bodies bodies = Add(new Bodies(world, 3), bodies => bodies[0].GetState());
        bodies.Add(view, new() { Id = 1 }).Place(view, start);
        Add(new Chase(world), chase => chase.GetUsage())
            .Steer(bodies, [new() { Map = map, Order = ChaseOrder.Home, Home = start }], Acd.Tick, new Input[1]);
        Add(new Crowd(world, new() { Layer = layer, Blocking = true, Threads = 2 }), crowd =>
        {
            if (!bodies.IsDisposed)
                crowd.Step(bodies, new Input[1], Acd.Tick);
        });
    }

    void AddClients(World world, Scene scene, Position start, Position goal)
    {
        Add(new Live(world, new() { Account = "ada", Password = "secret" }), live => live.Update(0))
            .SetScene(scene);
        var port = (uint)((IPEndPoint)Silent.Client.LocalEndPoint!).Port;
        Add(new Socket(new() { Host = "127.0.0.1", Port = port }), socket => socket.Wait(0));
        Add(new Bot(world, new() { Scene = scene, Start = start }), bot => bot.Wait(0.1)).Go(goal, 0);
    }
}
