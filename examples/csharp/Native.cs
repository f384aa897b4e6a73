// The part of include/acdream that Walk.cs uses, under its C names. More is added in the same way:
// a bool or a char is a byte, and every field is listed, `reserved` too.
using System;
using System.Runtime.InteropServices;

namespace Acdream;

public struct acd_world { }
public struct acd_view { }
public struct acd_scene { }
public struct acd_player { }
public struct acd_follower { }
public struct acd_route { }

public enum acd_status
{
    ACD_OK = 0,
    ACD_ERROR_ARGUMENT = 1,
    ACD_ERROR_IO = 2,
    ACD_ERROR_FORMAT = 3,
    ACD_ERROR_NOT_FOUND = 4,
    ACD_ERROR_MEMORY = 5,
    ACD_ERROR_BLOCKED = 6,
    ACD_ERROR_REFUSED = 7,
    ACD_ERROR_TIMEOUT = 8,
}

public enum acd_kind
{
    ACD_KIND_DEFAULT = 0,
    ACD_KIND_PLAYER = 1,
    ACD_KIND_CREATURE = 2,
    ACD_KIND_THING = 3,
    ACD_KIND_PLAYER_KILLER = 4,
    ACD_KIND_PLAYER_KILLER_LITE = 5,
    ACD_KIND_SOLID_PLAYER = 6,
}

public enum acd_event_kind
{
    ACD_EVENT_CHANGED_CELL = 1,
    ACD_EVENT_JUMPED = 2,
    ACD_EVENT_JUMP_REFUSED = 3,
    ACD_EVENT_LEFT_GROUND = 4,
    ACD_EVENT_LANDED = 5,
    ACD_EVENT_TOUCHED = 6,
    ACD_EVENT_TELEPORT_STARTED = 7,
    ACD_EVENT_ARRIVED = 8,
    ACD_EVENT_TELEPORT_FAILED = 9,
    ACD_EVENT_DOOR_OPENED = 10,
    ACD_EVENT_DOOR_CLOSED = 11,
}

public enum acd_route_outcome
{
    ACD_ROUTE_SEARCHING = 0,
    ACD_ROUTE_FOUND = 1,
    ACD_ROUTE_NO_ROUTE = 2,
    ACD_ROUTE_GAVE_UP = 3,
    ACD_ROUTE_ARRIVED = 4,
    ACD_ROUTE_BLOCKED = 5,
    ACD_ROUTE_CANCELLED = 6,
}

public unsafe struct acd_error
{
    public acd_status status;
    public fixed byte message[1020];
}

public struct acd_vec3
{
    public float x, y, z;
}

public struct acd_quat
{
    public float w, x, y, z;
}

public struct acd_position
{
    public uint cell;
    public acd_vec3 origin;
    public acd_quat rotation;
}

public unsafe struct acd_body_options
{
    public void* rules;
    public void* skills;
    public uint setup, motion_table;
    public float scale;
    public uint state;
    public acd_kind kind;
    public uint id;
    public fixed uint reserved[8];
}

public unsafe struct acd_player_options
{
    public acd_body_options body;
    public acd_scene* scene;
    public uint record_ticks;
    public float portal_seconds;
    public fixed uint reserved[12];
}

public unsafe struct acd_event
{
    public acd_event_kind kind;
    public uint id, flags;
    public acd_position position;
    public float extent, speed;
    public acd_vec3 velocity;
    public byte* message;
    public fixed uint reserved[6];
}

public unsafe struct acd_follower_state
{
    public acd_route_outcome outcome;
    public uint leg;
    public byte* reason;
    public acd_route* route;
    public uint plans;
    public fixed uint reserved[9];
}

public static unsafe class Native
{
    public const float ACD_TICK = 0.033333335f;
    public const int ACD_POSITION_TEXT = 384;

    // libacdream.so, libacdream.dylib or acdream.dll.
    const string Library = "acdream";
    const CallingConvention C = CallingConvention.Cdecl;
    const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_world_open([MarshalAs(Utf8)] string folder, void* options,
        out acd_world* world, out acd_error error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_world_close(acd_world* world);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_read(acd_world* world, [MarshalAs(Utf8)] string? path,
        out acd_scene* scene, out acd_error error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_scene_free(acd_scene* scene);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_parse_location(acd_view* view,
        [MarshalAs(Utf8)] string text, uint flags, out acd_position position, out acd_error error);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_format_loc(in acd_position position, byte* text);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_create(acd_world* world,
        in acd_player_options options, out acd_player* player, out acd_error error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_free(acd_player* player);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_view* acd_player_view(acd_player* player);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_place(acd_player* player, in acd_position position,
        uint flags, out acd_error error);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_update(acd_player* player, double seconds,
        out acd_error error);

    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_player_poll(acd_player* player, out acd_event taken);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_follower_create(in acd_position goal, void* options,
        out acd_follower* follower, out acd_error error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_follower_free(acd_follower* follower);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_follower_steer(void* follower, acd_player* player);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_follower_get_state(acd_follower* follower,
        out acd_follower_state state);

    public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    public static void Check(acd_status status, in acd_error error)
    {
        if (status != acd_status.ACD_OK)
            fixed (byte* message = error.message)
                throw new AcdreamException(status, Text(message));
    }
}

public sealed class AcdreamException : Exception
{
    public acd_status Status { get; }

    public AcdreamException(acd_status status, string message) : base(message) => Status = status;
}
