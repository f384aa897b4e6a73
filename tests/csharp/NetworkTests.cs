// The callbacks of live play and of captures.
using System.Diagnostics;
using Regex = System.Text.RegularExpressions.Regex;

static class NetworkTests
{
    public static void AClientLogsInAndHearsItself()
    {
        var start = new ProcessStartInfo($"{Build}/acdream-test-server", ["--port", "0"]);
        start.RedirectStandardOutput = true;
        using Process server = Process.Start(start)!;
        try
        {
            LogInAndSpeak(uint.Parse(Regex.Match(server.StandardOutput.ReadLine()!, @":(\d+)").Groups[1].Value));
        }
        finally
        {
            server.Kill();
        }
    }

    static void LogInAndSpeak(uint port)
    {
        using var world = new World(Demo);
        using var socket = new Socket(new() { Host = "127.0.0.1", Port = port });
        var (heard, messages) = (new List<string>(), new List<byte[]>());
        using var live = new Live(world,
            new() { Account = "Ada", Password = "any", OnText = (_, _, text) => heard.Add(text) });
        live.Listen((_, _, body) => messages.Add(body.ToArray()));
        Collect();
        double deadline = Acd.Clock() + 60;
        void RunUntil(Func<bool> done)
        {
            while (!done() && Acd.Clock() < deadline)
            {
                socket.Wait(0.005);
                socket.Exchange(live, Acd.Clock());
                live.Player.Update(Acd.Tick);
            }
            That(done());
        }
        RunUntil(() => live.GetState().Stage == LiveStage.Playing);
        live.Say("hello");
        RunUntil(() => heard.Contains("hello"));
        That(messages.Any(body => body.AsSpan().IndexOf("hello"u8) >= 0));
        That(live.ListObjects().Any(each => each.Role == LiveRole.Self));

        live.Listen((_, _, _) => throw new FormatException());
        live.Say("again");
        Throws<FormatException>(() => RunUntil(() => false));
        socket.Close();
    }

    public static void WhatACallbackIsShownLastsOnlyMeanwhile()
    {
        const int FileHeader = 24, FrameHeader = 16, SizeOffset = 8;
        using var world = new World(Demo);
        using var view = new View(world);
        int lines = 0;
        using var capture = new Capture(new() { LinkType = 1, Line = _ => lines++ });
        Acdream.Trace? shown = null;
        capture.CheckMoves(view, default, default, move =>
        {
            if (shown != null || move.Trace == null)
                return;
            shown = move.Trace;
            shown.Write("refused.csv");
            Throws<InvalidOperationException>(() => new Replay(world, shown));
        });
        byte[] file = File.ReadAllBytes($"{Build}/reference/captures/tour.pcap");
        for (int at = FileHeader, size; at < file.Length; at += FrameHeader + size)
        {
            size = BitConverter.ToInt32(file, at + SizeOffset);
            capture.Add(at * 1e-6, file.AsSpan(at + FrameHeader, size)); // Far too fast.
        }
        That(capture.Finish().RefusedMoves > 0 && lines > 100);
        Throws<ObjectDisposedException>(() => shown!.Write("refused.csv"));
    }
}
