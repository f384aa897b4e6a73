"""`decode` and `walk --live` as a user runs them. Arguments: acdream, the server, the captures."""

import json
import os
import signal
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ACDREAM, SERVER, CAPTURES = sys.argv[1], sys.argv[2], Path(sys.argv[3])
PASSWORD = "correct horse"
DEMO_ENV = {k: v for k, v in os.environ.items() if not k.startswith("ACDREAM_")}
DEMO_ENV["ACDREAM_DAT_DIR"] = "demo"


def run(*words, given=b"", env=None):
    return subprocess.run([ACDREAM, *words], input=given, env=env or DEMO_ENV,
                          capture_output=True, timeout=60, start_new_session=True)


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


def frames_of(pcap):
    at = 24
    while at < len(pcap):
        seconds, microseconds, size, _ = struct.unpack_from("<4I", pcap, at)
        yield seconds * 10**6 + microseconds, pcap[at + 16:at + 16 + size]
        at += 16 + size


def as_cooked_pcapng(pcap):
    def block(kind, body):
        body += bytes(-len(body) % 4)
        return struct.pack("<II", kind, len(body) + 12) + body + struct.pack("<I", len(body) + 12)

    out = block(0x0A0D0D0A, struct.pack("<IHHq", 0x1A2B3C4D, 1, 0, -1))
    out += block(1, struct.pack("<HHI", 113, 0, 65535))
    for time, frame in frames_of(pcap):
        cooked = bytes(14) + frame[12:]
        head = struct.pack("<5I", 0, time >> 32, time & 0xFFFFFFFF, len(cooked), len(cooked))
        out += block(6, head + cooked)
    return out


def as_big_endian_nanoseconds(pcap):
    out = struct.pack(">IHH4I", 0xA1B23C4D, 2, 4, 0, 0, 65535, 1)
    for time, frame in frames_of(pcap):
        out += struct.pack(">4I", time // 10**6, time % 10**6 * 1000, len(frame), len(frame))
        out += frame
    return out


CAN_DECODE = b"without libpcap" not in run("decode", "-").stderr


@unittest.skipUnless(CAN_DECODE, "built without libpcap")
class Decode(unittest.TestCase):
    def test_every_form_of_file_gives_the_recorded_lines(self):
        for name in ("tour", "lossy", "refused"):
            pcap = (CAPTURES / f"{name}.pcap").read_bytes()
            for form in (pcap, as_cooked_pcapng(pcap), as_big_endian_nanoseconds(pcap)):
                done = run("decode", "-", given=form)
                self.assertEqual((done.returncode, done.stderr), (0, b""))
                self.assertEqual(lines_of(done.stdout),
                                 lines_of((CAPTURES / f"{name}.jsonl").read_bytes()))

    def test_a_file_that_is_cut_short_is_decoded_as_far_as_it_goes(self):
        done = run("decode", "-", given=(CAPTURES / "tour.pcap").read_bytes()[:-5])
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"standard input: frame 271", done.stderr)
        self.assertEqual(len(lines_of(done.stdout)), 232)

    def test_another_kind_of_file_is_named(self):
        done = run("decode", str(CAPTURES / "tour.jsonl"))
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"tour.jsonl: is not a pcap", done.stderr)


class Live(unittest.TestCase):
    def start_server(self, *options):
        self.server = subprocess.Popen([SERVER, "--port", "0", *options], stdout=subprocess.PIPE,
                                       text=True)
        port = self.server.stdout.readline().split(":")[1].split(".")[0]
        self.env = dict(DEMO_ENV, ACDREAM_LIVE="1", ACDREAM_TEST_PORT=port,
                        ACDREAM_TEST_USER="Walker", ACDREAM_TEST_PASS=PASSWORD)

    def tearDown(self):
        self.server.terminate()
        log, _ = self.server.communicate()
        self.assertEqual(self.server.returncode, 0, log)

    def test_ctrl_c_logs_off_and_keeps_the_recording_and_the_trace(self):
        self.start_server()
        with tempfile.TemporaryDirectory() as folder:
            script, pcap, trace = (Path(folder, name) for name in ("walk.txt", "a.pcap", "a.csv"))
            script.write_text("at cottage_outside\nto cottage_inside\nsay I am in\nwait 100\n")
            with subprocess.Popen(
                    [ACDREAM, "walk", script, "--json", "--record", pcap, "--trace", trace],
                    env=self.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as walk:
                for awaited in (b"+Walker says: I am in", b"Logging off"):
                    self.assertTrue(any(line.startswith(awaited) for line in walk.stderr))
                    walk.send_signal(signal.SIGINT)
                result = json.loads(walk.communicate()[0])
            self.assertEqual((walk.returncode, result["reason"]), (1, "interrupted"))
            self.assertEqual((result["cell"], result["teleports"]), ("0xA9B40100", 1))
            self.assertNotIn(PASSWORD.encode(), pcap.read_bytes() + trace.read_bytes())
            self.assertEqual(run("replay", trace).returncode, 0)
            if CAN_DECODE:
                names = [line["name"] for line in lines_of(run("decode", pcap).stdout)]
                self.assertEqual((names.count("LoginComplete"), names.count("LogOff")), (2, 1))

    def test_a_closed_terminal_logs_off_and_saves_everything(self):
        self.start_server()
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "walk.txt").write_text("at cottage_outside\nsay I am here\nwait 100\n")
            with subprocess.Popen(
                    [ACDREAM, "walk", "walk.txt", "--record", "a.pcap", "--trace", "a.csv",
                     "--save-scene", "a.json"], cwd=folder, env=self.env, stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)) as walk:
                # The terminal sends one, and its shell another.
                for awaited in (b"+Walker says: I am here", b"Logging off"):
                    self.assertTrue(any(line.startswith(awaited) for line in walk.stderr))
                    walk.send_signal(signal.SIGHUP)
                walk.stdout.close()
                walk.stderr.close()
            self.assertEqual(sorted(os.listdir(folder)), ["a.csv", "a.json", "a.pcap", "walk.txt"])
            self.assertEqual(run("replay", Path(folder, "a.csv")).returncode, 0)
            self.assertEqual(len(json.loads(Path(folder, "a.json").read_text())["doors"]), 1)
            if CAN_DECODE:
                lines = lines_of(run("decode", Path(folder, "a.pcap")).stdout)
                ways = [line["direction"] for line in lines if "LogOff" in (line["name"] or "")]
                self.assertEqual(ways, ["c2s", "s2c"])

    def test_a_saved_scene_keeps_what_was_gathered_before(self):
        self.start_server()
        gathered = {"portals": [{"name": "mine", "at": "beach", "to": "crossroads", "level": 5}]}
        with tempfile.TemporaryDirectory() as folder:
            scene, script = Path(folder, "mine.json"), Path(folder, "walk.txt")
            scene.write_text(json.dumps(gathered))
            script.write_text("at cottage_outside\nwait 0.1\n")
            with subprocess.Popen([ACDREAM, "walk", script, "--save-scene", scene], env=self.env,
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE) as walk:
                self.assertTrue(any(line.startswith(b"Logging off") for line in walk.stderr))
                walk.send_signal(signal.SIGINT)
                walk.communicate()
            saved = json.loads(scene.read_text())
            self.assertEqual(saved["portals"][0], gathered["portals"][0])
            self.assertEqual([door["name"] for door in saved["doors"]], ["front door"])

            scene.write_text('{"portals": [')
            done = run("walk", script, "--save-scene", scene, env=self.env)
            self.assertEqual((done.returncode, scene.read_text()), (2, '{"portals": ['))

    def test_a_refused_login_keeps_the_files_that_are_there(self):
        self.start_server()
        with tempfile.TemporaryDirectory() as folder:
            names = ["a.csv", "a.pcap", "a.pcap.part"]
            for name in names:
                Path(folder, name).write_text("old")
            refused = ["walk", "-", "--character", "Nobody", "--trace", Path(folder, "a.csv"),
                       "--save-scene", Path(folder, "a.json"), "--record"]
            done = run(*refused, Path(folder, "a.pcap"), given=b"wait 1", env=self.env)
            self.assertEqual(done.returncode, 1)
            self.assertEqual({path.name: path.read_text() for path in Path(folder).iterdir()},
                             dict.fromkeys(names, "old"))
            run(*refused, Path(folder, "new.pcap"), "--user", "Other", given=b"wait 1", env=self.env)
            self.assertGreater(len(list(frames_of(Path(folder, "new.pcap").read_bytes()))), 2)

    def test_a_script_that_may_not_teleport_says_why(self):
        self.start_server("--unprivileged")
        done = run("walk", "-", given=b"at beach", env=self.env)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"standard input:1: @teleloc needs a privileged account", done.stdout)

    def test_a_refusal_is_an_outcome(self):
        self.start_server()
        done = run("walk", "-", "--json", "--character", "Nobody", given=b"wait 1", env=self.env)
        self.assertEqual((done.returncode, json.loads(done.stdout)["outcome"]), (1, "failed"))
        self.assertIn(b"no character called Nobody; it has +Walker", done.stderr)

    def test_bad_usage_is_named(self):
        self.start_server()
        for change, words, reason in (({"ACDREAM_TEST_USER": ""}, [], b"needs --user"),
                                      ({"ACDREAM_TEST_PASS": ""}, [], b"set ACDREAM_TEST_PASS"),
                                      ({"ACDREAM_TEST_PORT": "x"}, [], b"the port must be"),
                                      ({"ACDREAM_LIVE": "0"}, ["--create"], b"needs --live"),
                                      ({}, ["--save-scene", "absent/a.json"], b"cannot be written"),
                                      ({}, ["--rules", "arcade"], b"not for a server")):
            done = run("walk", "-", *words, given=b"wait 1", env={**self.env, **change})
            self.assertEqual(done.returncode, 2)
            self.assertIn(reason, done.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
