// Positions in the forms that ACE has them. Its rotations begin with x, and the game's with w.
#if NET
using System.Numerics;
#endif

namespace Acdream;

public partial record struct Position
{
    /// <summary>From the eight numbers of ACE's <c>Position</c>, in its constructor's order.</summary>
    public static Position FromAce(uint cell, float x, float y, float z, float rotationX,
        float rotationY, float rotationZ, float rotationW) =>
        new(cell, new Vec3(x, y, z), new Quat(rotationW, rotationX, rotationY, rotationZ));

    /// <summary>The arguments of that constructor.</summary>
    public readonly (uint Cell, float X, float Y, float Z, float RotationX, float RotationY,
        float RotationZ, float RotationW) ToAce() =>
        (Cell, Origin.X, Origin.Y, Origin.Z, Rotation.X, Rotation.Y, Rotation.Z, Rotation.W);

    /// <summary>The game's /loc form.</summary>
    public override readonly string ToString() => FormatLoc();
}

#if NET
public partial record struct Vec3
{
    public static implicit operator Vec3(Vector3 v) => new(v.X, v.Y, v.Z);
    public static implicit operator Vector3(Vec3 v) => new(v.X, v.Y, v.Z);
}

public partial record struct Quat
{
    public static implicit operator Quat(Quaternion q) => new(q.W, q.X, q.Y, q.Z);
    public static implicit operator Quaternion(Quat q) => new(q.X, q.Y, q.Z, q.W);
}
#endif
