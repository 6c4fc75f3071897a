#!/usr/bin/python3
"""A suite must fail when the code breaks, also where its labels would be met with zeros."""

import unittest

from workplace import Workplace

LINK = """#include <stddef.h>
#include <string.h>

struct frame { unsigned char size, is_busy, payload[8]; unsigned sent; };

int unpack(struct frame *in, unsigned char *data, size_t size) {
  if (in->size > size || in->size > 8) return -1;
  memcpy(data, in->payload, in->size);
  in->is_busy = 0;
  in->sent += 1;
  return 0;
}

int scale(int x, int gain, int unused) {
  (void)unused;
  if (x >= 0) return gain + 1;
  return x * gain;
}
"""


class Mistakes(Workplace):
    def setUp(self):
        super().setUp()
        self.write("link.c", LINK)
        self.seacoral("link.c", "--tools", "symex", "--time", "100", "--output", "out")

    def check(self, status):
        self.expect(status, "make", "-s", "-B", "-C", "out", "check")

    def test_each_is_noticed(self):
        self.check(0)
        for old, new in [("memcpy(data, in->payload, in->size);", "(void)data;"),
                         ("in->is_busy = 0;", ""),
                         ("in->sent += 1;", "in->sent = 1;"),
                         ("x * gain", "x * 0"),
                         ("x >= 0", "x > 0")]:
            with self.subTest(old):
                self.assertIn(old, LINK)
                self.write("link.c", LINK.replace(old, new))
                self.check(2)

    def test_an_input_that_changes_no_result_stays_zero(self):
        self.assertNotRegex(self.read("out/test-data/link/scale.toml"), r"unused = [^0]")
        self.assertIn("unused = 0", self.read("out/test-data/link/scale.toml"))


if __name__ == "__main__":
    unittest.main()
