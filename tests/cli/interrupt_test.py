"""Interruptions lose nothing. Arguments: acdream, and the rough world that has flaws."""

import json
import os
import signal
import subprocess
import sys
import unittest

from program import ACDREAM, DEMO_ENV, ProgramTest

FLAWED_WORLD = sys.argv.pop(1)
SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def as_from_a_terminal():
    for number in SIGNALS:
        signal.signal(number, signal.SIG_DFL)


class Interruptions(ProgramTest):
    def start(self, *words):
        running = subprocess.Popen([ACDREAM, *words], cwd=self.folder, env=DEMO_ENV, bufsize=0,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                   preexec_fn=as_from_a_terminal)
        self.addCleanup(running.__exit__, None, None, None)
        self.addCleanup(running.kill)
        return running

    def interrupt_audit(self, number, *words):
        """Stops it as soon as it has printed something, which must be before it is done."""
        audit = self.start("audit", "all", "--dat", FLAWED_WORLD, "--jobs", "1", "--traces", ".", *words)
        first = audit.stdout.read(1)
        audit.send_signal(number)
        rest, said = audit.communicate()
        self.assertEqual(audit.returncode, -number)
        self.assertRegex(said, rb"interrupted after \d+ of \d+ landblocks")
        self.assertEqual(list(self.folder.glob("*.tmp")), [])
        return first + rest

    def test_an_audit_prints_as_it_goes_and_sums_up_when_stopped(self):
        for number in SIGNALS:
            self.assertRegex(self.interrupt_audit(number, "--notes"),
                             rb"^(fault|note) (.|\n)*\n\d+ faults? and \d+ notes? in \d+ landblock")

    def test_its_json_is_whole_and_says_that_it_is_not_complete(self):
        result = json.loads(self.interrupt_audit(signal.SIGINT, "--json"))
        self.assertFalse(result["complete"])
        self.assertGreater(result["ticks"], 0)
        self.assertTrue(json.loads(self.output("audit", "0xC7A9", "--json"))["complete"])

    def test_a_signal_during_a_write_leaves_a_whole_file_and_no_other(self):
        self.output("walk", self.write("long.txt", "at beach\nwait 600"), "--trace", "whole.csv")
        whole = (self.folder / "whole.csv").read_bytes()
        for number in SIGNALS:
            self.write("run.csv", "old")
            walk = self.start("walk", "long.txt", "--trace", "run.csv")
            while walk.poll() is None and not self.has_begun_to_write():
                continue
            walk.send_signal(number)
            walk.wait()
            self.assertEqual(sorted(os.listdir(self.folder)), ["long.txt", "run.csv", "whole.csv"])
            self.assertEqual((self.folder / "run.csv").read_bytes(), whole)

    def has_begun_to_write(self):
        try:
            return (self.folder / "run.csv.tmp").stat().st_size > 0
        except FileNotFoundError:
            return False


if __name__ == "__main__":
    unittest.main()
