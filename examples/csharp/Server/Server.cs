// A small server. Monsters wander the demo dungeon, chase a player whom they see, and go home when
// they have strayed too far. Usage: Server DATA-FOLDER
using System.Numerics;
using Acdream;

const int Count = 21; // The first is the player. A body's id is its index plus 1.
const uint PlayerId = 1;
const int Ticks = 40 * 30;

using var world = new World(args.Length > 0 ? args[0] : "data/demo");
using var view = new View(world);
using var layer = new Layer(world);
view.SetLayer(layer);
Position entrance = view.ParseLocation("dungeon_entrance");
using var map = new WalkMap(world);
map.SetLandblocks([entrance.Cell]);
using var query = new WalkQuery(world);
using var chase = new Chase(world);
using var crowd = new Crowd(world, new() { Layer = layer, Threads = 2, Blocking = true });

using var bodies = new Bodies(world, Count);
var chasers = new Chaser[Count];
var inputs = new Input[Count];

// A real player has ChaseOrder.None, and its input comes from its client.
bodies.Add(view, new() { Kind = Kind.Player, Id = PlayerId }).Place(view, entrance);
chasers[0] = new() { Map = map, Order = ChaseOrder.Home, Home = view.ParseLocation("dungeon_pit_bottom") };

ulong seed = 1;
for (uint i = 1; i < Count; i++)
{
    Position home = query.RandomPlace(map, entrance, radius: 0, ref seed);
    bodies.Add(view, new() { Kind = Kind.Creature, Id = i + 1 }).Place(view, home);
    chasers[i] = new() { Map = map, Order = ChaseOrder.Wander, Home = home };
}

for (int tick = 0; tick < Ticks; tick++)
{
    for (uint i = 1; i < Count; i++)
        Think(i + 1, ref chasers[i]);
    chase.Steer(bodies, chasers, Acd.Tick, inputs);
    crowd.Step(bodies, inputs, Acd.Tick);
}

void Think(uint id, ref Chaser monster)
{
    if (!layer.Get(PlayerId, out LayerObject player) || !layer.Get(id, out LayerObject self))
        return;
    Vector3 strayed = monster.Home.Offset(self.Position) with { Z = 0 };
    monster.Target = player.Position;
    if (strayed.Length() > 30)
    {
        monster.Order = ChaseOrder.Home;
    }
    else if (monster.Order == ChaseOrder.Home && monster.State == ChaserState.Arrived)
    {
        monster.Order = ChaseOrder.Wander;
    }
    else if (monster.Order == ChaseOrder.Wander && view.CanSee(id, PlayerId))
    {
        monster.Order = ChaseOrder.Pursue;
        Console.WriteLine($"monster {id} gives chase");
    }
}
