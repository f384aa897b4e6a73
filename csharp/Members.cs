// The other members that fit none of the generator's patterns.
using System;
using static Acdream.Native;

namespace Acdream;

/// <summary>A call has failed. The message is the library's: the file, the place and the cause.</summary>
public sealed partial class AcdreamException
{
    /// <summary>The kind of failure.</summary>
    public ErrorCode Code => (ErrorCode)Status;
}

public sealed unsafe partial class View
{
    /// <summary>
    /// Steps made with this view meet those objects from now on, or none for null. A player's view
    /// refuses. In C, <c>acd_view_set_layer</c>.
    /// </summary>
    public void SetLayer(Layer? layer)
    {
        using var call = Call.Begin();
        var view = (acd_view*)call.Write(this);
        if (Root != this)
            throw new InvalidOperationException("A player's view keeps the player's layer.");
        acd_view_set_layer(view, (acd_layer*)call.Read(layer));
        SetPartner(layer, Access.Read);
    }
}

public sealed unsafe partial class Scene
{
    /// <summary>
    /// The ids of the objects in the landblock that holds the id <c>landblock</c>, rising. In C,
    /// <c>acd_scene_ids_in</c>.
    /// </summary>
    public uint[] IdsIn(uint landblock)
    {
        using var call = Call.Begin();
        uint* ids;
        nuint count = acd_scene_ids_in((acd_scene*)call.Read(this), landblock, &ids);
        return new ReadOnlySpan<uint>(ids, (int)count).ToArray();
    }
}

public sealed unsafe partial class Audit
{
    /// <summary>What it found. The traces of its findings belong to the audit.</summary>
    public AuditInfo GetInfo()
    {
        using var call = Call.Begin();
        return new AuditInfo((acd_audit*)call.Read(this), this);
    }
}

public sealed unsafe partial class Follower
{
    Route? route;

    /// <summary>Its latest route, whichever that is at each use, or null.</summary>
    public Route? Route =>
        Lend(ref route, static () => new Route(Blank.Handle), FindRoute, Terms.ReadOnly | Terms.Passing);

    static void* FindRoute(void* follower)
    {
        acd_follower_get_state((acd_follower*)follower, out acd_follower_state state);
        return state.route;
    }
}

public sealed unsafe partial class ScriptRunner
{
    Follower? follower;

    /// <summary>The follower of the <c>go</c> that is running, or null.</summary>
    public Follower? Follower => Lend(ref follower, static () => new Follower(Blank.Handle),
        FindFollower, Terms.ReadOnly | Terms.Passing);

    static void* FindFollower(void* runner)
    {
        acd_script_runner_get_state((acd_script_runner*)runner, out acd_script_state state);
        return state.follower;
    }
}
