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


# Only a test that is made for the mutant tells `>` from `>=`, and none can see into `unseen`.
BOUNDS = """int is_hot(int degrees) { return degrees * 3 > 2100 ? 7 : 4; }

int steps(void) {
  int count = 0;
  for (int i = 0; i < 3; i++) count += 2;
  return count;
}

int unseen(int x) {
  volatile int kept = x;
  kept = kept + 1;
  return 5;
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


class Mutants(Workplace):
    def setUp(self):
        super().setUp()
        self.write("bounds.c", BOUNDS)
        self.configure("bounds.c", tries_mutants=True)

    def test_they_are_goals_unless_turned_off(self):
        for flags, status in (["--mutants-enable=false"], 0), ([], 2):
            with self.subTest(flags):
                self.write("bounds.c", BOUNDS)
                said = self.seacoral("--entrypoint", "is_hot", *flags)
                self.assertEqual("Mutation score: 100.0%" in said, not flags)
                self.write("bounds.c", BOUNDS.replace("> 2100", ">= 2100"))
                self.expect(status, "make", "-s", "-C", "out", "check")

    def test_survivors_are_shown_and_fail_the_gate(self):
        said = self.seacoral("--min-mutation-score", "100", status=1)
        self.assertRegex(said, r"bounds\.c:11: not noticed\n +- +kept = kept \+ 1;\n +\+ ")
        mutation = self.report()["mutation"]
        self.assertEqual({one["function"] for one in mutation["survivors"]}, {"unseen"})
        self.assertGreater(mutation["noticed"], len(mutation["survivors"]))
        self.seacoral("replay", "--min-mutation-score", "50")

    def test_a_second_run_changes_nothing_and_an_edit_only_its_function_s_tests(self):
        def tests():
            return set(self.read("out/bounds/test_bounds.c").split("\n\n/*"))

        self.seacoral()
        first = self.project.suite_text(), tests()
        self.seacoral()
        self.assertEqual(self.project.suite_text(), first[0])
        self.edit("bounds.c", "? 7", "? 8")
        self.seacoral("update", "--accept")
        changed = tests() ^ first[1]
        self.assertTrue(changed)
        for test in changed:
            self.assertIn("test_is_hot_", test)


if __name__ == "__main__":
    unittest.main()
