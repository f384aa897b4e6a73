// One call into the library: the objects that it uses, and the memory of its arguments.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Acdream;

enum Access
{
    Read,
    Write,
    Drive, // Writes and runs its callbacks, which may write but not drive.
}

// Each thread reuses a chain of these, one for each depth of callback, so a call allocates nothing.
// The first of the chain is no call, and stands for the thread.
sealed unsafe class Call : IDisposable
{
    [ThreadStatic]
    static Call? current;

    readonly Call? outer;
    readonly Call thread;
    readonly List<Handle> given = new(), held = new();
    readonly List<Callback> callbacks = new();
    readonly List<nint> memory = new();
    readonly List<GCHandle> pins = new();
    Call? inner;
    World? world;

    Call(Call? outer) => (this.outer, thread) = (outer, outer?.thread ?? this);

    public static Call Current => current ??= new Call(null);
    public static bool IsBarred => current is { Barred: true };

    public bool IsUnderWay => outer != null;

    // A callback that must not call the library is running.
    public bool Barred { get; set; }

    // What a callback threw. It is thrown again when the call ends.
    public ExceptionDispatchInfo? Thrown { get; set; }

    public static Call Begin()
    {
        Call outer = Current;
        Call call = outer.inner ??= new Call(outer);
        call.Barred = outer.Barred;
        return current = call;
    }

    public static T Require<T>(T? argument, string name) where T : class =>
        argument ?? throw new ArgumentNullException(name);

    public static void Check(acd_status status, acd_error* error)
    {
        if (status != acd_status.ACD_OK)
            throw new AcdreamException(status, Utf8.Decode(error->message));
    }

    // For the steps, which have no message to give.
    public static void Check(acd_status status, string method)
    {
        if (status == acd_status.ACD_ERROR_ARGUMENT)
            throw new AcdreamException(status, $"{method}: a time or a heading is out of range");
        if (status != acd_status.ACD_OK)
            throw new AcdreamException(status, $"{method} failed: {(ErrorCode)status}");
    }

    public void* Read(Handle? handle) => Use(handle, Access.Read);
    public void* Write(Handle? handle) => Use(handle, Access.Write);
    public void* Drive(Handle? handle) => Use(handle, Access.Drive);

    void* Use(Handle? handle, Access access)
    {
        if (handle == null)
            return null;
        if (Barred)
            throw new InvalidOperationException("This callback must not use the library's objects.");
        if (handle.IsDisposed)
            throw new ObjectDisposedException(handle.Root.GetType().Name);
        if (access != Access.Read && (handle.Terms & Terms.ReadOnly) != 0)
            throw new InvalidOperationException($"Only its owner changes this {handle.GetType().Name}.");
        CheckWorld(handle);
        Hold(handle, access);
        if (!Has(given, handle))
            given.Add(handle);
        return handle.Pointer;
    }

    // Unlike List.Contains, it makes no virtual call.
    static bool Has(List<Handle> handles, Handle wanted)
    {
        for (int i = 0; i < handles.Count; i++)
            if (handles[i] == wanted)
                return true;
        return false;
    }

    void CheckWorld(Handle handle)
    {
        World? home = handle as World ?? handle.Root.Home;
        if (home == null || handle is Trace)
            return;
        world ??= home;
        if (home != world)
            throw new ArgumentException("These objects belong to different worlds.");
    }

    // Until the call ends, nothing frees the object, and no other thread changes it.
    void Hold(Handle handle, Access access)
    {
        Handle root = handle.Root;
        bool isHeld = Has(held, root);
        if (root.Writer == thread)
        {
            if (access == Access.Drive && !isHeld)
                throw new InvalidOperationException(
                    $"A {root.GetType().Name} cannot be run from inside its own callback.");
        }
        else if (!isHeld)
            HoldFirst(root, access);
        else if (access != Access.Read && !root.TryBeginWriting(thread, ownReaders: 1))
            throw Busy(root);
        if (root.Partner != null)
            Hold(root.Partner, root.PartnerAccess);
    }

    void HoldFirst(Handle root, Access access)
    {
        bool added = false;
        root.DangerousAddRef(ref added);
        bool begun = access == Access.Read ? root.TryBeginReading() : root.TryBeginWriting(thread, 0);
        if (!begun)
        {
            root.DangerousRelease();
            throw Busy(root);
        }
        held.Add(root);
    }

    static InvalidOperationException Busy(Handle root) =>
        new($"Another call is using this {root.GetType().Name}. Give each thread its own, or lock it.");

    // `keeper` goes on using the objects that this call has been given.
    public void Keep(Handle keeper)
    {
        Handle root = keeper.Root;
        root.Home ??= world;
        foreach (Handle used in given)
            root.Keep(used);
    }

    // Gives a new object its pointer, and all of this call that the library may have kept.
    public T Give<T>(T product, void* pointer) where T : Handle
    {
        product.Adopt(pointer, callbacks, memory);
        try
        {
            if (product is not (Trace or Audit or Traveller))
                Keep(product);
        }
        catch (InvalidOperationException)
        {
            product.Dispose();
            throw;
        }
        return product;
    }

    public void* Callback(Delegate? target, bool barsCalls)
    {
        if (target == null)
            return null;
        var callback = new Callback(target, barsCalls);
        callbacks.Add(callback);
        return callback.User;
    }

    // The library has kept this call's callback, or has let go of the last if there is none.
    public void GiveCallback(Handle keeper, string function)
    {
        keeper.SetCallback(function, callbacks.Count > 0 ? callbacks[0] : null);
        callbacks.Clear();
    }

    T* Allocate<T>(int count) where T : unmanaged
    {
        nint piece = Marshal.AllocHGlobal((nint)Math.Max(count, 1) * sizeof(T));
        memory.Add(piece);
        return (T*)piece;
    }

    // Not by a span, which System.Memory refuses for a struct with pointers.
    public T* Copy<T>(T value) where T : unmanaged
    {
        T* copy = Allocate<T>(1);
        *copy = value;
        return copy;
    }

    public T* Copy<T>(ReadOnlySpan<T> values) where T : unmanaged
    {
        T* copy = Allocate<T>(values.Length);
        values.CopyTo(new Span<T>(copy, values.Length));
        return copy;
    }

    public TNative* Convert<T, TNative>(ReadOnlySpan<T> values, Func<T, Call, TNative> convert)
        where TNative : unmanaged
    {
        TNative* copy = Allocate<TNative>(values.Length);
        for (int i = 0; i < values.Length; i++)
            copy[i] = convert(values[i], this);
        return copy;
    }

    public byte* Text(string? text) => text == null ? null : Copy<byte>(Utf8.Encode(text));

    public byte* Pin(byte[] bytes)
    {
        var pin = GCHandle.Alloc(bytes, GCHandleType.Pinned);
        pins.Add(pin);
        return (byte*)pin.AddrOfPinnedObject();
    }

    public void Dispose()
    {
        current = outer;
        foreach (Handle root in held)
        {
            root.EndUse();
            root.DangerousRelease();
        }
        foreach (Callback callback in callbacks)
            callback.Free();
        foreach (nint piece in memory)
            Marshal.FreeHGlobal(piece);
        foreach (GCHandle pin in pins)
            pin.Free();
        given.Clear();
        held.Clear();
        callbacks.Clear();
        memory.Clear();
        pins.Clear();
        ExceptionDispatchInfo? thrown = Thrown;
        (world, Thrown) = (null, null);
        thrown?.Throw();
    }
}
