// The C# side of bench/suite/csharp.c, which says what a pass is. For each line of input, a number
// of bodies, it runs one, and answers with its seconds and the sum of the bits of where they end.
using System.Runtime.InteropServices;
using Acdream;

const int WarmTicks = 30, TimedTicks = 300, ThreadClock = 3;

using var world = new World(args[0]);
using var view = new View(world);
Position start = view.ParseLocation("crossroads");

while (Console.ReadLine() is string line)
{
    int count = int.Parse(line);
    using var bodies = new Bodies(world, count);
    using var crowd = new Crowd(world);
    var inputs = new Input[count];
    for (int i = 0; i < count; i++)
        bodies.Add(view).Place(view, start);
    double began = 0;
    for (int tick = 0; tick < WarmTicks + TimedTicks; tick++)
    {
        if (tick == WarmTicks)
            began = ThreadSeconds();
        Steer(inputs, tick);
        crowd.Step(bodies, inputs, Acd.Tick);
    }
    double spent = ThreadSeconds() - began;
    long sum = bodies.Select(body => body.GetState().Position.Origin)
        .Sum(at => (long)BitConverter.SingleToUInt32Bits(at.X) + BitConverter.SingleToUInt32Bits(at.Y));
    Console.WriteLine($"{spent:R} {sum}");
}

static void Steer(Span<Input> inputs, int tick)
{
    for (int i = 0; i < inputs.Length; i++)
        inputs[i] = new() { Forward = 1, Run = true, Face = true, Heading = (i * 7 + tick / 30 * 50) % 360 };
}

static double ThreadSeconds()
{
    var time = new long[2];
    clock_gettime(ThreadClock, time);
    return time[0] + time[1] * 1e-9;
}

[DllImport("libc")]
static extern int clock_gettime(int clock, [Out] long[] time);
