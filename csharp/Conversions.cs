// Texts and arrays, to and from C.
using System;
using System.IO;
using System.Text;

namespace Acdream;

// A VTank route's texts need not be UTF-8. In such a text each byte above 0x7F becomes the lone
// surrogate 0xDC00 plus that byte, so that it is written back as it was.
static unsafe class Utf8
{
    const char ByteMark = '\uDC00';
    static readonly UTF8Encoding Strict = new(false, throwOnInvalidBytes: true);

    public static string Decode(byte* text)
    {
        int length = 0;
        while (text != null && text[length] != 0)
            length++;
        try
        {
            return length == 0 ? "" : Strict.GetString(text, length);
        }
        catch (DecoderFallbackException)
        {
            var letters = new char[length];
            for (int i = 0; i < length; i++)
                letters[i] = (char)(text[i] < 0x80 ? text[i] : ByteMark + text[i]);
            return new string(letters);
        }
    }

    public static string[] Decode(byte** texts, ulong count) =>
        Arrays.Read((nint*)texts, count, null, static (text, _) => Decode((byte*)*text));

    // With its terminator.
    public static byte[] Encode(string text)
    {
        if (text.IndexOf('\0') >= 0)
            throw new ArgumentException("A text for the library cannot hold a null character.");
        using var bytes = new MemoryStream();
        using var writer = new BinaryWriter(bytes);
        int start = 0;
        for (int i = 0; i < text.Length; i++)
        {
            bool isPaired = i > 0 && char.IsHighSurrogate(text[i - 1]);
            if (isPaired || text[i] - ByteMark is < 0x80 or > 0xFF)
                continue;
            writer.Write(Strict.GetBytes(text.Substring(start, i - start)));
            writer.Write((byte)(text[i] - ByteMark));
            start = i + 1;
        }
        writer.Write(Strict.GetBytes(text.Substring(start) + '\0'));
        return bytes.ToArray();
    }
}

static unsafe class Arrays
{
    public delegate T Reader<TNative, T>(TNative* item, Handle? owner) where TNative : unmanaged;

    public static T[] Read<TNative, T>(TNative* first, ulong count, Handle? owner,
        Reader<TNative, T> read) where TNative : unmanaged
    {
        T[] items = count == 0 ? Array.Empty<T>() : new T[count];
        for (int i = 0; i < items.Length; i++)
            items[i] = read(first + i, owner);
        return items;
    }
}
