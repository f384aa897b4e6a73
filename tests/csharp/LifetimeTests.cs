// Objects that are disposed of, dropped, shared or given wrongly.
using System.Reflection;
using System.Runtime.CompilerServices;

static class LifetimeTests
{
    public static void ObjectsMayGoInAnyOrder()
    {
        for (int seed = 0; seed < 12; seed++)
        {
            var all = new Everything();
            Handle[] order = [.. all.Handles];
            if (seed > 0) // The first time, each goes before all that was made from it.
                new Random(seed).Shuffle(order);
            foreach (Handle going in order)
            {
                going.Dispose();
                going.Dispose();
                foreach (var (_, use) in all.Uses.Where(each => !each.Handle.IsDisposed))
                    use();
            }
            That(order.All(handle => handle.IsClosed), "all is freed in the end");
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static (Handle Kept, Action Use, World World) DropAllBut<T>()
    {
        var all = new Everything();
        var (handle, use) = all.Uses.First(each => each.Handle is T);
        return (handle, use, (World)all.Handles[0]);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void DropAPlayerThatItsPilotKnows(World world)
    {
        Player player = PlayerAt(world, "crossroads");
        player.SetPilot(_ => player.Stop());
    }

    public static void DroppedObjectsAreFreed()
    {
        foreach (var drop in new[] { DropAllBut<Route>, DropAllBut<Replay>, DropAllBut<Capture>, DropAllBut<Bot> })
        {
            var (kept, use, world) = drop();
            DropAPlayerThatItsPilotKnows(world);
            world.Dispose();
            Collect();
            use();
            That(!world.IsClosed);
            kept.Dispose();
            Collect();
            That(world.IsClosed);
        }
    }

    static IEnumerable<MethodInfo> MethodsOf(Handle handle) => handle.GetType()
        .GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)
        .Where(method => method.Name is not ("Close" or "get_Count" or "get_Item" or "GetEnumerator"))
        .Where(method => !method.GetParameters().Any(parameter => parameter.ParameterType.IsByRefLike));

    // What it throws when each argument is zero, or one of `handles`.
    static Exception? CallWithZeros(Handle handle, MethodInfo method, List<Handle> handles)
    {
        object?[] arguments = method.GetParameters().Select(parameter =>
            parameter.ParameterType == typeof(string) ? "" :
            (object?)handles.FirstOrDefault(parameter.ParameterType.IsInstanceOfType)).ToArray();
        try
        {
            (method.Invoke(handle, arguments) as IDisposable)?.Dispose();
            return null;
        }
        catch (TargetInvocationException failure)
        {
            return failure.InnerException;
        }
    }

    public static void EveryMethodRefusesAfterDisposal()
    {
        Everything all = new();
        IEnumerable<Type> classes = Package.GetExportedTypes().Where(type => type.BaseType == typeof(Handle));
        Equal(string.Join(' ', classes.Except(all.Handles.Select(handle => handle.GetType()))), "");
        all.Handles.ForEach(handle => handle.Dispose());
        foreach (Handle handle in all.Handles)
            foreach (MethodInfo method in MethodsOf(handle))
            {
                Exception? thrown = CallWithZeros(handle, method, all.Handles);
                That(thrown is ObjectDisposedException or ArgumentException, $"{method} refuses: {thrown}");
            }
    }

    public static void EveryMethodSurvivesZerosAndNulls()
    {
        Everything all = new();
        foreach (Handle handle in all.Handles)
            foreach (MethodInfo method in MethodsOf(handle))
                foreach (List<Handle> given in new[] { all.Handles, [] })
                {
                    Exception? thrown = CallWithZeros(handle, method, given);
                    That(thrown is null or AcdreamException or ArgumentException, $"{method} refuses: {thrown}");
                }
    }

    public static void EmptyOptionsAreRefusedWhereTheyMustBe()
    {
        using var world = new World(Demo);
        Throws<AcdreamException>(() => new Live(world));
        Throws<AcdreamException>(() => new Bot(world));
        Throws<AcdreamException>(() => new Capture());
        Throws<AcdreamException>(() => new NavFollower(default));
        Throws<ArgumentNullException>(() => new View(null!));
        Throws<ArgumentNullException>(() => Scene.ReadFiles(world, [null!]));
        Throws<ArgumentException>(() => new World("data\0demo"));
    }

    public static void ASceneWithoutAWorldIsDrawnButNotPlayedIn()
    {
        using var world = new World(Demo);
        using var bare = Scene.ReadFiles(null, [$"{Demo}/quest.sql"]);
        using Player player = PlayerAt(world, "crossroads");
        Position start = player.View.ParseLocation("dungeon_entrance");
        Throws<AcdreamException>(() => new Player(world, new() { Scene = bare }));
        Throws<AcdreamException>(() => player.SetScene(bare));
        Throws<AcdreamException>(() => new Bot(world, new() { Scene = bare, Start = start }));
        using var map = new Map(world, [start.Cell]);
        That(map.ListMarks(bare).Count > 0);
    }

    public static void WhatBelongsToAnotherGoesWithIt()
    {
        using var world = new World(Demo);
        Player player = PlayerAt(world, "crossroads");
        View view = player.View;
        Throws<InvalidOperationException>(() => view.SetLayer(null));
        view.Dispose();
        var follower = new Follower(view.ParseLocation("cottage_inside"));
        That(follower.Route == null);
        follower.Steer(player);
        Route route = follower.Route!;
        Equal(route.GetInfo().Outcome, RouteOutcome.Found);
        Throws<InvalidOperationException>(() => route.Search(0));
        follower.Dispose();
        Throws<ObjectDisposedException>(() => route.GetInfo());
        player.Dispose();
        Throws<ObjectDisposedException>(() => view.ParseLocation("crossroads"));
    }

    public static void NothingKeepsWhatABotMayReplace()
    {
        using var world = new World(Demo);
        using var view = new View(world);
        var bot = new Bot(world, new() { Start = view.ParseLocation("crossroads") });
        bot.Wait(0.1);
        using var capture = new Capture(new() { LinkType = 1, Line = _ => { } });
        Throws<InvalidOperationException>(() => capture.CheckMoves(bot.Player.View, default, default, _ => { }));
        using var route = new Route(bot.Player, view.ParseLocation("cottage_inside"));
        bot.Close();
        That(bot.IsClosed);
        route.Search(0);
        Equal(route.GetInfo().Outcome, RouteOutcome.Found);
    }

    public static void WorldsDoNotMix()
    {
        using World one = new(Demo), other = new(Demo);
        using View view = new(one), foreign = new(other);
        using var body = new Body(view);
        Throws<ArgumentException>(() => body.Step(foreign, default, Acd.Tick));
        Throws<ArgumentException>(() => view.SetLayer(new Layer(other)));
    }

    public static void AnotherThreadIsRefusedButMayDispose()
    {
        using var world = new World(Demo);
        Player player = PlayerAt(world, "crossroads");
        player.SetPilot(_ => Task.Run(() =>
        {
            Throws<InvalidOperationException>(player.Stop);
            world.GetUsage();
            player.Dispose();
            That(!player.IsClosed);
        }).ContinueWith(task => task.Wait(), TaskContinuationOptions.LongRunning).Wait());
        player.Update(Acd.Tick);
        That(player.IsClosed);
    }

    public static void ThreadsShareAWorldAndALayer()
    {
        using var world = new World(Demo);
        using var layer = new Layer(world);
        var ends = new Position[4];
        Parallel.For(0, ends.Length, i =>
        {
            using var view = new View(world);
            view.SetLayer(layer);
            using var body = new Body(view);
            body.Place(view, view.ParseLocation("crossroads"));
            for (int tick = 0; tick < 2000; tick++)
                body.Step(view, new() { Forward = 1, Turn = 1 }, Acd.Tick);
            ends[i] = body.GetState().Position;
        });
        Equal(ends.Distinct().Count(), 1);
    }
}
