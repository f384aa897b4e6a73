// Objects that own the library's memory, and what keeps them from being freed too soon.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Acdream;

// Chooses the constructor of an object that is yet to be given its pointer.
enum Blank { Handle }

// On which one object lends another.
[Flags]
enum Terms
{
    None = 0,
    ReadOnly = 1,
    Passing = 2, // It may go while its owner lasts, so nothing can keep it.
}

/// <summary>
/// An object of the library. Objects may be disposed of or dropped in any order: memory is freed
/// once nothing that was made from it remains. Disposing of one that belongs to another, such as a
/// player's view, does nothing.
/// </summary>
public abstract unsafe class Handle : SafeHandle
{
    internal delegate void* Finder(void* owner);

    const int Written = -1;

    // Of an object that owns its pointer.
    readonly List<Handle> kept = new();
    readonly List<Callback> callbacks = new();
    readonly List<nint> memory = new();
    int readers; // Calls that are reading it, or Written.
    volatile bool disposed;
    AcdreamException? closingFailure;

    // Of one that is lent.
    Handle? lender;
    Finder? find;

    private protected Handle() : base(IntPtr.Zero, ownsHandle: true) { }

    /// <summary>Whether it, or the object that it belongs to, has been disposed of.</summary>
    public bool IsDisposed => Root.disposed;

    /// <inheritdoc/>
    public override bool IsInvalid => handle == IntPtr.Zero && lender == null;

    internal Handle Root => lender?.Root ?? this;
    internal Terms Terms { get; private protected set; }
    internal World? Home { get; set; }

    // The thread that is changing it.
    internal object? Writer { get; private set; }

    // What the library uses whenever it is given this object, as a view's layer.
    internal Handle? Partner { get; private set; }
    internal Access PartnerAccess { get; private set; }

    // Other objects go on pointing to these.
    bool IsPointedTo => this is World or Scene or Layer or Trace or Script or WalkMap or Content;

    internal void* Pointer
    {
        get
        {
            void* pointer = find == null ? (void*)handle : find(lender!.Pointer);
            if (pointer == null)
                throw new ObjectDisposedException(GetType().Name, "Its owner no longer has one.");
            return pointer;
        }
    }

    internal void Adopt(void* pointer, List<Callback> givenCallbacks, List<nint> givenMemory)
    {
        SetHandle((nint)pointer);
        callbacks.AddRange(givenCallbacks);
        memory.AddRange(givenMemory);
        givenCallbacks.Clear();
        givenMemory.Clear();
    }

    // Keeps `used` until this is freed, or else whatever `used` itself keeps.
    internal void Keep(Handle used)
    {
        if (used.Root == this)
            return;
        if (!used.IsPointedTo)
        {
            foreach (Handle inherited in used.Root.kept)
                Keep(inherited);
        }
        else if (!kept.Contains(used))
        {
            used.Retain();
            kept.Add(used);
        }
    }

    private protected void SetPartner(Handle? partner, Access access)
    {
        partner?.Retain();
        Partner?.Root.DangerousRelease();
        (Partner, PartnerAccess) = (partner, access);
    }

    // An earlier one stays too, in case the library refuses this one.
    private protected void KeepView(View view)
    {
        view.Retain();
        kept.Add(view);
        SetPartner(view, Access.Write);
    }

    void Retain()
    {
        if ((Terms & Terms.Passing) != 0)
            throw new InvalidOperationException(
                $"This {GetType().Name} is only lent for a time, so nothing can keep it.");
        bool added = false;
        Root.DangerousAddRef(ref added);
    }

    // Takes the place of the callback that the same function last gave to the same object.
    internal void SetCallback(string function, Callback? callback)
    {
        List<Callback> all = Root.callbacks;
        (string, nint) slot = (function, (nint)Pointer);
        foreach (Callback old in all.FindAll(each => each.Slot == slot))
        {
            all.Remove(old);
            old.Free();
        }
        if (callback == null)
            return;
        (callback.Slot, callback.Owner) = (slot, this);
        all.Add(callback);
    }

    internal T Lend<T>(T lent, void* pointer, Terms terms) where T : Handle
    {
        lent.SetHandle((nint)pointer);
        (lent.lender, lent.Terms) = (this, terms | (Terms & Terms.Passing));
        GC.SuppressFinalize(lent);
        return lent;
    }

    // The same for one that is looked up at each use. Null while there is none.
    private protected T? Lend<T>(ref T? lent, Func<T> make, Finder finder, Terms terms)
        where T : Handle
    {
        using var call = Call.Begin();
        if (finder(call.Read(this)) == null)
            return null;
        if (lent != null)
            return lent;
        T made = Lend(make(), null, terms);
        made.find = finder;
        return lent = made;
    }

    // Many calls may read at once, or one may write. None waits.
    internal bool TryBeginReading()
    {
        for (int seen = Volatile.Read(ref readers); seen != Written; seen = Volatile.Read(ref readers))
            if (Interlocked.CompareExchange(ref readers, seen + 1, seen) == seen)
                return true;
        return false;
    }

    internal bool TryBeginWriting(object thread, int ownReaders)
    {
        if (Interlocked.CompareExchange(ref readers, Written, ownReaders) != ownReaders)
            return false;
        Writer = thread;
        return true;
    }

    internal void EndUse()
    {
        if (Writer == null)
        {
            Interlocked.Decrement(ref readers);
            return;
        }
        Writer = null;
        Volatile.Write(ref readers, 0);
    }

    private protected virtual void Free(void* pointer) => Marshal.FreeHGlobal((nint)pointer);

    private protected void NoteClosing(acd_status status, acd_error* error)
    {
        if (status != acd_status.ACD_OK)
            closingFailure = new AcdreamException(status, Utf8.Decode(error->message));
    }

    private protected void CloseOrThrow()
    {
        Dispose();
        if (Interlocked.Exchange(ref closingFailure, null) is { } failure)
            throw failure;
    }

    /// <inheritdoc/>
    protected override void Dispose(bool disposing)
    {
        if (lender != null)
            return;
        disposed = true;
        // Freeing calls the library, which some callbacks must not.
        if (disposing && Call.IsBarred)
            ThreadPool.QueueUserWorkItem(_ => Dispose());
        else
            base.Dispose(disposing);
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        Free((void*)handle);
        callbacks.ForEach(callback => callback.Free());
        callbacks.Clear();
        memory.ForEach(piece => Marshal.FreeHGlobal(piece));
        SetPartner(null, Access.Read);
        kept.ForEach(each => each.Root.DangerousRelease());
        kept.Clear();
        return true;
    }
}
