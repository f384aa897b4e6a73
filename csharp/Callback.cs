// Delegates that the library calls. No exception may pass through it.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Acdream;

sealed unsafe class Callback
{
    // Weak, so that a delegate which refers to its own handle does not keep that for ever.
    GCHandle self;

    public Callback(Delegate target, bool barsCalls)
    {
        (Target, BarsCalls) = (target, barsCalls);
        self = GCHandle.Alloc(this, GCHandleType.Weak);
    }

    public Delegate Target { get; }
    public bool BarsCalls { get; }
    public Handle? Owner { get; set; }
    public (string Function, nint Pointer) Slot { get; set; }
    public void* User => (void*)GCHandle.ToIntPtr(self);

    public static Callback? Of(void* user) => (Callback?)GCHandle.FromIntPtr((nint)user).Target;

    public void Free() => self.Free();
}

// One run of a callback.
readonly unsafe struct CallbackTurn : IDisposable
{
    readonly Callback? callback;
    readonly Call call;
    readonly bool wasBarred;

    public CallbackTurn(void* user)
    {
        callback = Callback.Of(user);
        call = Call.Current;
        wasBarred = call.Barred;
        call.Barred |= callback is { BarsCalls: true };
    }

    // None once one has thrown, for the rest of that call.
    public Delegate? Target => call.Thrown == null ? callback?.Target : null;
    public Handle? Owner => callback?.Owner;

    public void Fail(Exception thrown)
    {
        if (call.IsUnderWay)
            call.Thrown = ExceptionDispatchInfo.Capture(thrown);
        else // On a thread of the library's own, no caller could catch it.
            System.Diagnostics.Trace.TraceError("acdream: a callback threw {0}", thrown);
    }

    public void Dispose() => call.Barred = wasBarred;
}

// Owns the handles that a callback is shown, which last only while it runs.
sealed class Loan : Handle
{
    public Loan() => Terms = Terms.Passing;
}

static partial class Thunks
{
    // The delegate is never collected.
    static nint Pin<T>(T thunk) where T : Delegate
    {
        GCHandle.Alloc(thunk);
        return Marshal.GetFunctionPointerForDelegate(thunk);
    }
}
