#!/usr/bin/python3
"""The afl analyzer, with the real afl-fuzz."""

import os
import unittest
from unittest import mock

from workplace import Workplace

PARSER = """#include <stdlib.h>
int kind(const char text[4], unsigned short code) {
  if (code == 0xBEEF) return 1;
  if (text[0] == 'G' && text[1] == 'O') abort();
  return 0;
}
"""
LOCK = """int opens(unsigned key, unsigned char pin) {
  if (key * 2654435761u != 12345u) return 0;
  return pin == 77 ? 2 : 1;
}
"""


class Fuzzer(Workplace):
    def fuzz(self, *flags):
        self.seacoral("--tools", "afl", "--seed", "1", "--rte-time", "0", *flags)
        return self.report()["units"][0]

    def test_it_finds_magic_values_and_goes_on_after_a_fault(self):
        self.write("a.c", PARSER)
        self.configure("a.c")
        unit = self.fuzz("--afl-runs", "20000")
        self.assertEqual([label["predicate"] for label in unit["labels"]
                          if label["verdict"] != "COVERED"], ["text[1] == 'O'"])
        self.assertIn((4, "abort"), [(one["line"], one["kind"]) for one in unit["findings"]])

    def test_it_starts_from_a_seed(self):
        self.write("a.c", LOCK.replace("pin == 77 ? 2 : 1", "1"))
        self.configure("a.c")
        self.seacoral()
        self.write("a.c", LOCK)
        unit = self.fuzz("--afl-runs", "20000")
        self.assertEqual({label["verdict"] for label in unit["labels"]}, {"COVERED"})

    def test_a_fuzzer_that_dies_is_reported(self):
        self.write("a.c", LOCK)
        self.configure("a.c")
        self.write("bin/afl-fuzz", "#!/bin/sh\necho afl-fuzz++4.04c; echo out of order; exit 1\n")
        (self.folder / "bin/afl-fuzz").chmod(0o755)
        with mock.patch.dict(os.environ, PATH=f"{self.folder}/bin:{os.environ['PATH']}"):
            (run,) = self.fuzz()["analyzers"]
        self.assertIn("afl-fuzz ended with status 1: out of order", run["failure"])


if __name__ == "__main__":
    unittest.main()
