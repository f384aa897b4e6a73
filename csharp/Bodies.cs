// Bodies, whose memory is the caller's in C, and the calls that take many.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Acdream.Native;

namespace Acdream;

public sealed unsafe partial class Body
{
    internal static int Size => (int)acd_body_size();

    /// <summary>
    /// Makes a body that is nowhere yet, for use with any view of that world. In C,
    /// <c>acd_body_init</c>.
    /// </summary>
    public Body(View view, in BodyOptions options = default)
    {
        using var call = Call.Begin();
        call.Read(Call.Require(view, nameof(view)));
        call.Give(this, (void*)Marshal.AllocHGlobal(Size));
        Init(call, view, Pointer, options);
    }

    internal static void Init(Call call, View view, void* body, in BodyOptions options)
    {
        var native = options.ToNative(call);
        acd_error error;
        Call.Check(acd_body_init((acd_view*)call.Write(view), (acd_body*)body, &native, &error), &error);
    }

    /// <summary>Makes another body the same as this one, to save or to restore it.</summary>
    public void CopyTo(Body other)
    {
        using var call = Call.Begin();
        Buffer.MemoryCopy(call.Read(this), call.Write(Call.Require(other, nameof(other))), Size, Size);
    }
}

/// <summary>
/// Bodies that lie one after another, for a <see cref="Crowd"/> and a <see cref="Chase"/>. A
/// <see cref="Body"/> from here stands for its index, and belongs to the list.
/// </summary>
public sealed unsafe class Bodies : Handle, IReadOnlyList<Body>
{
    readonly Body?[] slots;

    /// <summary>Makes an empty list, with room for so many bodies of about 1 KB each.</summary>
    public Bodies(World world, int capacity)
    {
        if (capacity < 1)
            throw new ArgumentOutOfRangeException(nameof(capacity), "It must be 1 or more.");
        using var call = Call.Begin();
        call.Read(Call.Require(world, nameof(world)));
        slots = new Body?[capacity];
        call.Give(this, (void*)Marshal.AllocHGlobal((nint)capacity * Body.Size));
    }

    /// <inheritdoc/>
    public int Count { get; private set; }

    /// <inheritdoc/>
    public Body this[int index] =>
        (uint)index < Count ? slots[index]! : throw new ArgumentOutOfRangeException(nameof(index));

    /// <summary>Adds a body that is nowhere yet, at the end.</summary>
    public Body Add(View view, in BodyOptions options = default)
    {
        using var call = Call.Begin();
        byte* slot = (byte*)call.Write(this) + (nint)Count * Body.Size;
        if (Count == slots.Length)
            throw new InvalidOperationException($"The list has room for only {Count} bodies.");
        // A failure must not spoil a slot that an earlier Body still stands for.
        byte* made = call.Copy<byte>(new byte[Body.Size]);
        Body.Init(call, Call.Require(view, nameof(view)), made, options);
        Buffer.MemoryCopy(made, slot, Body.Size, Body.Size);
        slots[Count] ??= Lend(new Body(Blank.Handle), slot, Terms.None);
        return slots[Count++]!;
    }

    /// <summary>Takes a body out, and moves the last one to its index.</summary>
    public void RemoveAt(int index)
    {
        using var call = Call.Begin();
        call.Write(this);
        Body removed = this[index];
        this[Count - 1].CopyTo(removed);
        Count--;
    }

    /// <summary>
    /// <see cref="Body.GetState"/> for every body, in one call. In C, <c>acd_crowd_get_states</c>.
    /// </summary>
    public void GetStates(Span<BodyState> states)
    {
        using var call = Call.Begin();
        var first = (acd_body*)call.Read(this);
        RequireOneEach(states.Length, nameof(states));
        fixed (BodyState* filled = states)
            acd_crowd_get_states(first, (nuint)Count, (acd_body_state*)filled);
    }

    /// <inheritdoc/>
    public IEnumerator<Body> GetEnumerator()
    {
        for (int i = 0; i < Count; i++)
            yield return this[i];
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    internal void RequireOneEach(int length, string name)
    {
        if (length < Count)
            throw new ArgumentException($"There are {Count} bodies, but only {length} {name}.", name);
    }
}

public sealed unsafe partial class Crowd
{
    /// <summary>In C, <c>acd_crowd_create</c>.</summary>
    public Crowd(World world, in CrowdOptions options = default)
    {
        using var call = Call.Begin();
        var home = (acd_world*)call.Read(Call.Require(world, nameof(world)));
        var native = options.ToNative(call);
        acd_crowd* made;
        acd_error error;
        Call.Check(acd_crowd_create(home, &native, &made, &error), &error);
        call.Give(this, made);
        SetPartner(options.Layer, options.Blocking ? Access.Write : Access.Read);
    }

    /// <summary>
    /// Runs <see cref="Body.Step"/> for every body. <c>inputs</c> has an element for each, and so
    /// has <c>events</c> unless it is empty. A body whose step fails stays as it was, the others
    /// still move, and the exception names the first. In C, <c>acd_crowd_step</c>.
    /// </summary>
    public void Step(Bodies bodies, ReadOnlySpan<Input> inputs, float dt, Span<StepEvents> events = default)
    {
        using var call = Call.Begin();
        var crowd = (acd_crowd*)call.Write(this);
        var first = (acd_body*)call.Write(Call.Require(bodies, nameof(bodies)));
        bodies.RequireOneEach(inputs.Length, nameof(inputs));
        if (!events.IsEmpty)
            bodies.RequireOneEach(events.Length, nameof(events));
        acd_error error;
        fixed (Input* held = inputs)
        fixed (StepEvents* happened = events)
            Call.Check(acd_crowd_step(crowd, first, (nuint)bodies.Count, (acd_input*)held, dt,
                (acd_step_events*)happened, &error), &error);
    }
}

public sealed unsafe partial class Chase
{
    acd_chaser[] converted = Array.Empty<acd_chaser>();

    /// <summary>
    /// Sets the input of each body that has an order, for a step of <c>dt</c> seconds, above 0 and
    /// up to 1. Both spans have an element for each body. In C, <c>acd_chase_steer</c>.
    /// </summary>
    public void Steer(Bodies bodies, Span<Chaser> chasers, float dt, Span<Input> inputs)
    {
        using var call = Call.Begin();
        var chase = (acd_chase*)call.Write(this);
        var first = (acd_body*)call.Read(Call.Require(bodies, nameof(bodies)));
        int count = bodies.Count;
        bodies.RequireOneEach(chasers.Length, nameof(chasers));
        bodies.RequireOneEach(inputs.Length, nameof(inputs));
        if (converted.Length < count)
            converted = new acd_chaser[chasers.Length];
        for (int i = 0; i < count; i++)
            converted[i] = chasers[i].ToNative(call);
        call.Keep(this);
        acd_error error;
        fixed (acd_chaser* native = converted)
        fixed (Input* chosen = inputs)
        {
            Call.Check(acd_chase_steer(chase, first, (nuint)count, native, dt, (acd_input*)chosen,
                &error), &error);
            for (int i = 0; i < count; i++)
                chasers[i] = new Chaser(native + i, null) { Map = chasers[i].Map };
        }
    }
}

public unsafe partial struct StepEvents
{
    /// <summary>
    /// The id of an object of the layer that was touched, for an index below <c>TouchedCount</c>.
    /// </summary>
    public readonly uint GetTouched(int index)
    {
        if ((uint)index >= Math.Min(TouchedCount, Acd.TouchedCapacity))
            throw new ArgumentOutOfRangeException(nameof(index));
        return touched[index];
    }
}
