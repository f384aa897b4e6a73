"""The Windows and ARM archives, run under Wine and QEMU, against this machine's build.

`make cross` builds all three and runs this. The name of a class or a test runs only that.
"""

import contextlib
import json
import os
import re
import select
import shutil
import subprocess
import tempfile
import termios
import time
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
NATIVE = [CHECKOUT / "build/acdream"]
ENV = dict({k: v for k, v in os.environ.items() if not k.startswith("ACDREAM_")},
           LC_ALL="C.UTF-8", WINEPREFIX=str(CHECKOUT / "build-windows/wine"), WINEDEBUG="-all",
           WINEDLLOVERRIDES="mscoree,mshtml=", DISPLAY="", ACDREAM_DAT_DIR="demo")
ODD_NAME = "Asheron's Çall 世界 🙂"
ECHO_WORDS = """
#include <stdio.h>
#include <wchar.h>
int wmain(int count, wchar_t **words) {
    for (int i = 1; i < count; i++) {
        fwrite(words[i], 2, wcslen(words[i]), stdout);
        fwrite(L"|", 2, 1, stdout);
    }
    return 7;
}
"""
# Wine sends no event when a console closes, so this does as Windows: a thread, and five seconds.
CLOSER = """
#include <stdio.h>
#include <windows.h>
int main(int count, char **words) {
    STARTUPINFOA startup = {sizeof startup};
    PROCESS_INFORMATION child;
    if (count < 2 || !CreateProcessA(0, words[1], 0, 0, TRUE, 0, 0, 0, &startup, &child))
        return 2;
    getchar();
    void *routine = GetProcAddress(GetModuleHandleA("kernelbase"), "CtrlRoutine");
    CreateRemoteThread(child.hProcess, 0, 0, routine, (void *)CTRL_CLOSE_EVENT, 0, 0);
    return WaitForSingleObject(child.hProcess, 5000) && TerminateProcess(child.hProcess, 1);
}
"""
# Stands in for acdream. Windows has no hang-up, so for that the window is closed by its keys.
THROUGH_WINE = """#!/usr/bin/env bash
unset SDL_VIDEODRIVER
wine "$(dirname "$0")/acdream.exe" "$@" &
trap 'xdotool key alt+F4' HUP
wait $! || wait $!
"""
DLLS = {"kernel32", "msvcrt", "ws2_32"}
WINDOW_DLLS = DLLS | {"advapi32", "gdi32", "imm32", "ole32", "oleaut32", "shell32", "user32",
                      "version", "winmm"}


def output_of(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, env=ENV).stdout


def run_quietly(*words, check=False, **variables):
    subprocess.run(words, env=dict(ENV, **variables), check=check, stdout=subprocess.DEVNULL,
                   stderr=subprocess.DEVNULL)


# Wine's own services start here, where they inherit no pipe that a test would wait on.
def start_wine(display=""):
    Path(ENV["WINEPREFIX"]).mkdir(exist_ok=True)
    run_quietly("wineserver", "--persistent")
    run_quietly("wineboot", check=True, DISPLAY=display)


def stop_wine():
    run_quietly("wineserver", "--kill")
    run_quietly("wineserver", "--wait")


def without_escapes(shown):
    return re.sub(rb"\x1b\[[0-9;?]*[a-zA-Z]", b"", shown)


class Archive:
    @classmethod
    def unpack(cls, pattern):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        archive = max(CHECKOUT.glob(pattern), key=os.path.getmtime)
        shutil.unpack_archive(archive, cls.folder)
        cls.prefix = next(cls.folder.iterdir()).rename(cls.folder / ODD_NAME)
        cls.demo = cls.prefix / "share/acdream/demo"
        shutil.unpack_archive(CHECKOUT / "tests/data/reference.tar.xz", cls.folder)
        shutil.copytree(cls.demo, cls.folder / "demo")

    def run_there(self, *words, status=0, given=b"", program=None, **variables):
        done = subprocess.run([*(program or self.program), *words], input=given, cwd=self.folder,
                              env=dict(ENV, **variables), capture_output=True, timeout=900)
        self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr)
        return done

    def assert_same_output(self, *words, status=0, given=b""):
        here = self.run_there(*words, status=status, given=given, program=NATIVE).stdout
        self.assertTrue(here)
        self.assertEqual(self.run_there(*words, status=status, given=given).stdout, here)


class SameAsHere(Archive):
    def test_the_reference_traces_replay_to_the_same_bits(self):
        traces = [f"traces/{path.name}" for path in sorted(self.folder.glob("traces/*.csv"))
                  if path.name != "placement.csv"]
        result = json.loads(self.run_there("replay", "--json", *traces).stdout)
        self.assertEqual((result["identical"], result["ticks"]), (660, 93607))

    def test_they_come_to_the_same_bits_under_the_other_rules(self):
        for rules in "retail", "arcade":
            (self.folder / rules).mkdir()
            for trace in self.folder.glob("traces/*.csv"):
                if trace.name.startswith(("mash", "random", "jump", "wall_follow")):
                    subprocess.run([*NATIVE, "replay", trace, "--rules", rules, "--out",
                                    self.folder / rules / trace.name], capture_output=True, env=ENV)
            written = [f"{rules}/{name}" for name in os.listdir(self.folder / rules)]
            result = json.loads(self.run_there("replay", "--json", *written).stdout)
            self.assertGreater(len(written), 80)
            self.assertEqual(result["identical"], len(written))

    def test_the_tour_gives_the_same_trace_through_pipes(self):
        script = (self.demo / "tour.txt").read_bytes()
        self.assert_same_output("walk", "-", "--trace", "-", given=script)
        self.assert_same_output("walk", "-", "--json", given=script.decode().encode("utf-16"))

    def test_records_and_scenery_are_the_same(self):
        self.assert_same_output("scenery", "0xA9B4", "0xA9B3", "0xAAB4")
        self.assertEqual(json.loads(self.run_there("check", "--json").stdout)["faults"], [])

    def test_routes_are_the_same(self):
        for ends in ("cellar_cellar", "house_balcony"), ("dungeon_entrance", "dungeon_pit_bottom"):
            self.assert_same_output("route", *ends, "--trace", "-")

    def test_an_audit_on_threads_is_the_same(self):
        words = "audit", "0xA9B4", "0x0143", "--jobs", "2", "--json"
        status = subprocess.run([*NATIVE, *words], capture_output=True, env=ENV).returncode
        self.assertIn(status, (0, 1))
        self.assert_same_output(*words, status=status)

    def test_a_map_is_the_same(self):
        self.assert_same_output("map", "0x0143", "--size", "400", "--out", "-")

    def test_odd_paths_are_read_and_replaced(self):
        for name in f"data {ODD_NAME}", "/".join(["a long name" * 5] * 6):
            data = shutil.copytree(self.demo, self.folder / name)
            (data / "client_portal.dat").rename(data / "CLIENT_Portal.DAT")
            trace = f"{name}/é 世界.csv"
            (self.folder / trace).write_text("an older file")
            before = sorted(os.listdir(data))
            self.run_there("walk", f"{name}/tour.txt", "--dat", name, "--trace", trace)
            self.assertEqual(sorted(os.listdir(data)), before)
            self.run_there("replay", trace, program=NATIVE)
            self.run_there("replay", trace, ACDREAM_DAT_DIR=name)

    def test_messages_keep_odd_names(self):
        said = self.run_there("place", "crossroads", status=2, ACDREAM_DAT_DIR="né 世界").stderr
        self.assertIn("né 世界: cannot be opened: No such file", said.decode())
        said = self.run_there("walk", "-", "--trace", ODD_NAME, status=2, given=b"at beach").stderr
        self.assertIn(f"{ODD_NAME}: cannot be written: Is a directory", said.decode())

    @contextlib.contextmanager
    def live_options(self):
        with subprocess.Popen([CHECKOUT / "build/acdream-test-server", "--port", "0"],
                              stdout=subprocess.PIPE, text=True) as server:
            try:
                port = server.stdout.readline().split(":")[1].split(".")[0]
                yield "--live", "--port", port, "--user", "Walker"
            finally:
                server.terminate()
            log = server.communicate()[0]
        self.assertEqual(server.returncode, 0, log)

    def test_a_live_walk_pleases_the_server(self):
        with self.live_options() as live:
            done = self.run_there("walk", "-", *live, "--json", "--trace", "live.csv", "--record",
                                  "lïve.pcap", given=b"at cottage_outside\nto cottage_inside\n",
                                  ACDREAM_TEST_PASS="any")
        self.assertEqual(json.loads(done.stdout)["cell"], "0xA9B40100")
        self.run_there("replay", "live.csv", program=NATIVE)
        self.assertIn(b"LoginComplete", self.run_there("decode", "lïve.pcap", program=NATIVE).stdout)

    def test_the_libraries_export_only_their_own_names(self):
        names = output_of(f"{self.tools}nm", "-j", "-g", "--defined-only",
                          self.prefix / "lib/libacdream.a").split()
        self.assertIn("acd_version", names)
        self.assertEqual([name for name in names if not name.startswith("acd_")], [])
        self.assertEqual(sorted(self.shared_names()), sorted(names))


class Arm(SameAsHere, unittest.TestCase):
    tools = "aarch64-linux-gnu-"

    @classmethod
    def setUpClass(cls):
        cls.unpack("build-aarch64/acdream-*.tar.gz")
        zlib = next(CHECKOUT.glob("build-aarch64/sysroot/**/libz.so.1")).parent
        cls.qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-E", f"LD_LIBRARY_PATH={zlib}"]
        cls.program = [*cls.qemu, "-E", f"GCONV_PATH={CHECKOUT}/build-aarch64/sysroot/gconv",
                       cls.prefix / "bin/acdream"]

    def test_a_c_library_without_its_encodings_is_named(self):
        done = self.run_there("place", "crossroads", status=2,
                              program=[*self.qemu, self.prefix / "bin/acdream"])
        self.assertIn(b"install the C library's gconv modules", done.stderr)

    def shared_names(self):
        return output_of(f"{self.tools}nm", "-j", "-D", "--defined-only",
                         self.prefix / "lib/libacdream.so").split()


class Windows(SameAsHere, unittest.TestCase):
    tools = "x86_64-w64-mingw32-"

    @classmethod
    def setUpClass(cls):
        cls.unpack("build-windows/acdream-*.zip")
        cls.program = ["wine", cls.prefix / "bin/acdream.exe"]
        cls.addClassCleanup(stop_wine)
        start_wine()

    def headers_of(self, name):
        return output_of(f"{self.tools}objdump", "-p", self.prefix / "bin" / name)

    def shared_names(self):
        table = self.headers_of("acdream.dll").split("[Ordinal/Name Pointer] Table\n")[1]
        return [line.split()[-1] for line in table.split("\n\n")[0].splitlines()]

    def build(self, source, name, *flags):
        output_of(f"{self.tools}gcc", source, "-o", self.prefix / "bin" / name, *flags)
        return ["wine", self.prefix / "bin" / name]

    def test_it_needs_only_the_dlls_of_windows(self):
        for name, expected in ("acdream.exe", DLLS), ("acdream.dll", DLLS), ("acdream-view.exe", WINDOW_DLLS):
            needed = re.findall(r"DLL Name: (\S+)\.dll", self.headers_of(name))
            self.assertEqual({dll.lower() for dll in needed}, expected)

    def test_it_has_the_licences_of_what_is_linked_in(self):
        for name, holder in (("SDL2", "Sam Lantinga"), ("epoxy", "Intel"), ("imgui", "Omar Cornut"),
                             ("libpcap", "University of California")):
            self.assertIn(holder, (self.prefix / f"share/doc/acdream/licences/{name}.txt").read_text())

    def test_captures_are_decoded_the_same(self):
        captures = sorted(self.folder.glob("captures/*.pcap*"))
        self.assertTrue(captures)
        for capture in captures:
            self.assert_same_output("decode", f"captures/{capture.name}")
        whole = captures[0].read_bytes()
        (self.folder / f"{ODD_NAME}.pcap").write_bytes(whole[:-3])
        self.assert_same_output("decode", f"{ODD_NAME}.pcap", status=2)
        self.assert_same_output("decode", "-", given=whole)
        self.assertIn(b"is not a pcap", self.run_there("decode", "demo/tour.txt", status=2).stderr)

    def test_a_program_links_the_dll(self):
        walk = self.build(CHECKOUT / "examples/walk.c", "walk.exe", "-I", self.prefix / "include",
                          "-L", self.prefix / "lib", "-lacdream")
        self.assertIn("acdream.dll", self.headers_of("walk.exe"))
        self.assertIn(b"entered 0xA9B40100", self.run_there("demo", program=walk).stdout)

    def test_wildcards_backslashes_and_devices(self):
        done = self.run_there("replay", "traces\\stand_*.csv", "--dat", ".\\demo\\", "--json")
        self.assertEqual(json.loads(done.stdout)["identical"],
                         len(list(self.folder.glob("traces/stand_*.csv"))))
        self.run_there("walk", "-", "--trace", "NUL", given=b"at beach")
        self.assertEqual(list(self.folder.glob("NUL*")), [])

    def test_play_hands_its_words_to_the_window(self):
        window = self.prefix / "bin/acdream-view.exe"
        self.addCleanup(window.rename(self.folder / "window.exe").replace, window)
        self.assertIn(b"cannot start acdream-view", self.run_there("play", status=2).stderr)
        (self.folder / "echo.c").write_text(ECHO_WORDS)
        self.build(self.folder / "echo.c", "acdream-view.exe", "-municode")
        words = ["--at", 'a "b\\" é', "--dat", "C:\\世界 x\\", "--fly"]
        self.assertEqual(self.run_there("play", *words, status=7).stdout.decode("utf-16-le"),
                         "".join(f"{word}|" for word in words))

    def test_a_console_takes_a_password_and_ctrl_c(self):
        (self.folder / "wait.txt").write_text("say Greetings\nwait 100\n")
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        shown = b""
        with self.live_options() as live, subprocess.Popen(
                ["setsid", "--ctty", *self.program, "walk", "wait.txt", *live, "--trace", "c.csv"],
                stdin=theirs, stdout=theirs, stderr=theirs, cwd=self.folder, env=ENV) as walk:
            try:
                for awaited, typed in ("Password:", "secret\r"), ("Greetings", "\3"), ("interrupted", ""):
                    while awaited.encode() not in without_escapes(shown):
                        self.assertTrue(select.select([ours], [], [], 60)[0], shown)
                        shown += os.read(ours, 4096)
                    # Wine takes the terminal over only when the program first reads from it.
                    deadline = time.monotonic() + 60
                    while typed and termios.tcgetattr(theirs)[3] & termios.ICANON:
                        self.assertLess(time.monotonic(), deadline)
                        time.sleep(0.05)
                    os.write(ours, typed.encode())
                self.assertEqual(walk.wait(60), 1)
            finally:
                os.close(theirs)
                walk.kill()
        self.assertIn(b"Logging", without_escapes(shown))
        self.assertNotIn(b"cret", without_escapes(shown))
        self.run_there("replay", "c.csv", program=NATIVE)

    def test_a_closed_console_logs_off_and_saves(self):
        (self.folder / "closer.c").write_text(CLOSER)
        self.build(self.folder / "closer.c", "closer.exe")
        (self.folder / "idle.txt").write_text("say Greetings\nwait 100\n")
        with self.live_options() as live:
            command = " ".join(["acdream.exe walk idle.txt --trace h.csv --record h.pcap", *live])
            with subprocess.Popen([*self.program[:-1], self.prefix / "bin/closer.exe", command],
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                  stderr=subprocess.PIPE, cwd=self.folder,
                                  env=dict(ENV, ACDREAM_TEST_PASS="any")) as closer:
                self.assertTrue(any(b"Greetings" in line for line in closer.stderr))
                closer.communicate(b"\n")
        self.assertEqual(closer.returncode, 0)
        self.run_there("replay", "h.csv", program=NATIVE)
        self.assertIn(b"LogOff", self.run_there("decode", "h.pcap", program=NATIVE).stdout)


class WindowsWindow(Archive, unittest.TestCase):
    """Wine hands OpenGL to this machine's, which on Xvfb is Mesa's software driver."""

    @classmethod
    def setUpClass(cls):
        cls.unpack("build-windows/acdream-*.zip")
        cls.program = ["wine", cls.prefix / "bin/acdream.exe"]
        cls.addClassCleanup(stop_wine)
        start_wine()
        # Otherwise Wine waits for a window manager to give it the focus, and there is none.
        run_quietly("wine", "reg", "add", r"HKCU\Software\Wine\X11 Driver", "/v", "UseTakeFocus",
                    "/d", "N", "/f", check=True)
        stop_wine()

    def start_desktop(self):
        server = subprocess.Popen("Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp".split(),
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        display = f":{server.stdout.readline().strip()}"
        self.addCleanup(stop_wine)
        start_wine(display)
        return display

    def test_the_tour_ends_in_the_same_picture(self):
        words = "play", "--script", "demo/tour.txt", "--size", "640x360", "--screenshot"
        here = self.run_there(*words, "here.bmp", "--trace", "-", program=NATIVE, LIBGL_ALWAYS_SOFTWARE="1")
        there = self.run_there(*words, "thére.bmp", "--trace", "-", DISPLAY=self.start_desktop())
        self.assertEqual(there.stdout, here.stdout)
        expected, drawn = ((self.folder / name).read_bytes() for name in ("here.bmp", "thére.bmp"))
        self.assertEqual(len(drawn), len(expected))
        # The camera takes its sines from each system's own library, so an edge may move by a pixel.
        self.assertLess(sum(abs(a - b) > 2 for a, b in zip(drawn, expected)), len(drawn) / 1000)

    def test_the_quest_is_travelled_by_name(self):
        env = dict(ENV, DISPLAY=self.start_desktop(), ACDREAM_DEVTOOLS="1")

        def xdotool(words):
            subprocess.run(["xdotool", *words.split()], env=env, check=True, timeout=60)

        with subprocess.Popen(["timeout", "240", *self.program, "play", "--scene", "demo/quest.sql",
                               "--level", "5", "--key", "vaultkey", "--size", "480x270", "--trace",
                               "quest.csv"], cwd=self.folder, env=env, stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE, text=True) as game:
            try:
                self.assertTrue(any("Ready" in line for line in game.stderr))
                xdotool("search --name ^acdream$ windowfocus --sync")
                xdotool("key g sleep 1 type vault")
                xdotool("key Return")
                self.assertTrue(any("Arrived at Vault Keeper" in line for line in game.stderr))
                xdotool("key alt+F4")
                self.assertEqual(game.wait(60), 0)
            finally:
                game.terminate()
        self.run_there("replay", "quest.csv", program=NATIVE)

    def test_real_keys_walk_as_they_do_here(self):
        self.addCleanup(stop_wine)
        stand_in = self.prefix / "bin/acdream"
        stand_in.write_text(THROUGH_WINE)
        stand_in.chmod(0o755)
        subprocess.run([CHECKOUT / "tests/view/window_test.sh", stand_in, self.folder / "walk"],
                       env=ENV, check=True, timeout=600)


if __name__ == "__main__":
    unittest.main(verbosity=2)
