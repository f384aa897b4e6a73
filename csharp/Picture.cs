// The memory that maps are drawn in.
using System;

namespace Acdream;

/// <summary>Pixels of the caller's. Copies of the struct share them.</summary>
public unsafe partial struct Picture
{
    const int BytesAPixel = 3;

    /// <summary>Red, green and blue bytes, from the top left.</summary>
    public byte[] Pixels;
    public int Width, Height;
    /// <summary>Bytes from one row to the next. Default: 3 * width.</summary>
    public uint Stride;

    /// <summary>A black one.</summary>
    public Picture(int width, int height) =>
        (Pixels, Width, Height) = (new byte[checked(BytesAPixel * width * height)], width, height);

    // The library only ever gives a size.
    internal Picture(acd_picture* from, Handle? owner) : this(from->width, from->height) { }

    internal readonly acd_picture ToNative(Call call)
    {
        long row = (long)BytesAPixel * Width, stride = Stride == 0 ? row : Stride;
        bool isShaped = Width > 0 && Height > 0 && stride >= row && stride <= int.MaxValue;
        if (!isShaped || Pixels == null || Pixels.Length < stride * (Height - 1) + row)
            throw new ArgumentException($"The pixels do not hold a picture of {Width} by {Height}.");
        return new acd_picture { pixels = call.Pin(Pixels), width = Width, height = Height, stride = Stride };
    }
}
