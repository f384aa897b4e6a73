// Follows a route between two places, and says which cells it passes.
// Usage: Walk DATA-FOLDER [FROM TO]
using System;
using Acdream;
using static Acdream.Native;
using static Acdream.acd_route_outcome;

static unsafe class Walk
{
    static int Main(string[] args)
    {
        if (args.Length != 1 && args.Length != 3)
        {
            Console.Error.WriteLine("usage: Walk DATA-FOLDER [FROM TO]");
            return 2;
        }
        var (from, to) = args.Length == 3 ? (args[1], args[2]) : ("cellar_cellar", "house_balcony");
        acd_world* world = null;
        acd_scene* scene = null;
        acd_player* player = null;
        acd_follower* follower = null;
        try
        {
            Check(acd_world_open(args[0], null, out world, out var error), error);
            Check(acd_scene_read(world, null, out scene, out error), error);
            var options = new acd_player_options { scene = scene };
            Check(acd_player_create(world, options, out player, out error), error);
            Check(acd_player_place(player, Locate(player, from), 0, out error), error);
            Check(acd_follower_create(Locate(player, to), null, out follower, out error), error);
            return Follow(player, follower) ? 0 : 1;
        }
        catch (AcdreamException failure)
        {
            Console.Error.WriteLine(failure.Message);
            return 2;
        }
        finally
        {
            acd_follower_free(follower);
            acd_player_free(player);
            acd_scene_free(scene);
            acd_world_close(world);
        }
    }

    static acd_position Locate(acd_player* player, string text)
    {
        acd_view* view = acd_player_view(player);
        Check(acd_parse_location(view, text, 0, out var at, out var error), error);
        return at;
    }

    // Steering once before each single tick does what a pilot would, with no callback.
    static bool Follow(acd_player* player, acd_follower* follower)
    {
        byte* loc = stackalloc byte[ACD_POSITION_TEXT];
        acd_follower_state state;
        int ticks = 0;
        do
        {
            acd_follower_steer(follower, player);
            Check(acd_player_update(player, ACD_TICK, out var error), error);
            ticks++;
            while (acd_player_poll(player, out var happened) != 0)
                if (happened.kind == acd_event_kind.ACD_EVENT_CHANGED_CELL)
                    Console.WriteLine($"entered {Text(acd_format_loc(happened.position, loc))}");
            acd_follower_get_state(follower, out state);
        } while (state.outcome is ACD_ROUTE_SEARCHING or ACD_ROUTE_FOUND);
        bool arrived = state.outcome == ACD_ROUTE_ARRIVED;
        Console.WriteLine(arrived ? $"arrived in {ticks * ACD_TICK:F1} s" : Text(state.reason));
        return arrived;
    }
}
