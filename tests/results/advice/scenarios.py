#!/usr/bin/python3
"""The reasons of unknown labels are true, and their steps work as they are written."""

import re
import unittest

from workplace import Workplace

PAGED = """#include <unistd.h>
static int inner(int n) { return n > 4 ? 1 : 2; }
int paged(int n) {
  if (n < 0) return 0;
  switch (getpagesize()) {
    case 1: return n == 5 ? 3 : 4;
    case 2: return inner(n);
    default: return n == 6 ? 5 : 6;
  }
}
"""


def needing_faults(labels):
    return {key for key, one in labels.items() if one.get("advice", {}).get("needsFault")}


class Advised(Workplace):
    def labels(self, source, *flags):
        self.write("a.c", source)
        self.configure("a.c")
        self.summary = self.seacoral(*flags)
        return self.labels_now()

    def labels_now(self):
        return {label["predicate"]: label for unit in self.report()["units"]
                for label in unit["labels"]}


class Reasons(Advised):
    def test_the_nearest_branch_is_found_through_cases_and_calls(self):
        labels = self.labels(PAGED, "--entrypoint", "paged")
        for predicate, first in (("n == 5", "getpagesize() == 1"), ("n > 4", "getpagesize() == 2")):
            advice = labels[predicate]["advice"]
            self.assertEqual((advice["behind"], advice["line"], advice["nearest"]["isBeside"]),
                             (labels[first]["fingerprint"], labels[first]["line"], False))
        advice = labels["getpagesize() == 1"]["advice"]
        self.assertEqual((advice["file"], advice["line"]), ("a.c", 5))
        self.assertTrue(advice["nearest"]["isBeside"])
        nearest = advice["nearest"]
        self.assertIn(nearest["test"], labels[nearest["predicate"]]["witnesses"])
        self.assertIn("nearest: a.c:8: getpagesize() matches no case, by test_", self.summary)

    def test_only_a_test_for_null_that_follows_each_use_is_called_late(self):
        labels = self.labels("""#include <unistd.h>
            struct box { int n, rest[2]; };
            struct box *from(int);
            int f(int n) {
              if (getpagesize() != 1) return 0;
              struct box *a = from(1), *b = from(2), *c = from(3), *d = from(4);
              a->n = 1;
              if (a == NULL) return 1;
              if (n) b->n = 1;
              if (!b) return 2;
              c->n = 1, c = from(5);
              if (c == NULL) return 3;
              int *rest = d->rest;
              return d ? *rest : 4;
            }""", "--tools", "libfuzzer", "--libfuzzer-runs", "50")
        self.assertEqual(needing_faults(labels), {"a == NULL"})
        self.assertIn("`a' is used at a.c:7 before this test", labels["a == NULL"]["reason"])

    def test_it_says_when_only_a_faulting_run_can_meet_a_label(self):
        labels = self.labels("""#include <assert.h>
            #include <stdlib.h>
            #include <unistd.h>
            int f(int n) { return n == 0 ? 1 / n : 2; }
            int g(int m) {
              if (!(m < getpagesize())) abort();
              switch (m) { case 1: return 1; case 2: assert(0); }
              return 0;
            }""")
        self.assertEqual(needing_faults(labels), {"n == 0", "!(m < getpagesize())", "m == 2"})
        (finding,) = self.report()["units"][0]["findings"]
        self.assertEqual(labels["n == 0"]["advice"]["finding"], finding["fingerprint"])

    def test_a_run_is_given_if_the_findings_test_takes_another_way(self):
        labels = self.labels("static int g(int x) { return 1 / (x - x); }\n"
                             "int f(int n) { return n == 77 ? g(1) : n == 0 ? g(2) : 0; }",
                             "--entrypoint", "f")
        self.assertEqual(["one such run has n = " in labels[one]["reason"]
                          for one in ("n == 77", "n == 0")].count(True), 1)

    def test_a_constant_condition_is_named(self):
        labels = self.labels("#define FAST 1\nint f(int n) {\n  if (FAST) return 0;\n"
                             "  return n > 3 ? 1 : 2;\n}", "--tools", "libfuzzer",
                             "--libfuzzer-runs", "5")
        self.assertIn("`FAST' at a.c:3 is constant", labels["n > 3"]["reason"])
        labels = self.labels("enum e { A, B };\nint f(enum e m, unsigned n) {\n"
                             "  switch (m) { case A: case B: return 0; }\n"
                             "  return n * 2654435761u == 7 ? 1 : 2;\n}", "--tools", "libfuzzer",
                             "--libfuzzer-runs", "1")
        self.assertNotIn("constant", labels["n * 2654435761u == 7"]["reason"])

    def test_a_place_is_in_the_users_file(self):
        labels = self.labels("""#include <stdio.h>
            int f(FILE *in) {
              double x = 0;
              if (fscanf(in, "%la", &x) != 1) return 0;
              return x * x < 0 ? 1 : 2;
            }""", "--symex-queries", "300")
        reasons = " ".join(label.get("reason", "") for label in labels.values())
        self.assertEqual(set(re.findall(r"(\S+):\d+", reasons)), {"a.c"})


class Steps(Advised):
    def step(self, label, words):
        return next(step for step in label["advice"]["steps"] if words in "".join(step.values()))

    def command(self, step, status=0):
        self.expect(status, "sh", "-c", step["command"].replace("seacoral", '"$0"', 1),
                    str(self.project.seacoral))

    def test_its_configuration_closes_the_labels(self):
        step = self.step(self.labels(PAGED)["n == 5"], "stubs")
        self.write("seacoral.toml", self.read("seacoral.toml") + step["configuration"])
        self.seacoral()
        self.assertEqual({label["overall"] for label in self.labels_now().values()}, {"COVERED"})

    def test_runs_can_go_on_past_a_shift(self):
        labels = self.labels("int f(int n) { return n == -3 ? n << 2 : 0; }")
        step = self.step(labels["n == -3"], "ignore")
        self.write("seacoral.toml", self.read("seacoral.toml") + step["configuration"])
        self.seacoral()
        self.assertEqual(self.labels_now()["n == -3"]["verdict"], "COVERED")

    def test_a_test_of_ones_own_never_runs_with_other_values(self):
        # The first pointer that tests give a block points to its start.
        self.labels("struct span { const char *b, *a; };\n"
                    "int f(struct span s) { return s.a + 2 == s.b ? 1 : 0; }")
        self.write("out/test-data/a/f.toml",
                   '[test_mine]\ninputs = ["s = {}", "s.a = new[3]", "s.b = &{s.a}[2]"]\n')
        self.assertRegex(self.seacoral("replay", status=1), "(?s)RETIRED.*rule these inputs out")

    def test_a_bound_is_raised(self):
        labels = self.labels("int f(const char *s, unsigned n) { return n > 6 ? s[n - 1] : 0; }",
                             "--array-size-mapping", "s:n", "--max-ptr-array-length", "2")
        self.assertEqual(self.step(labels["n > 6"], "length")["configuration"],
                         '[function."f"]\nmax-ptr-array-length = 8')

    def test_commands_work_for_a_project_of_flags_alone(self):
        self.write("it's, $x.c",
                   "int f(unsigned n) { return n * FACTOR == 77 ? 1 : n == 1 << 20 ? 2 : 0; }")
        self.expect(0, "git", "init", "-q")
        self.expect(0, "git", "config", "user.name", "QA")
        self.seacoral("it's, $x.c", "-DFACTOR=(7)", "--output", "out", "--tools", "libfuzzer",
                      "--libfuzzer-runs", "1", "--mutants-enable=false")
        labels = self.labels_now()
        self.command(self.step(labels["n == 1 << 20"], "justify"))
        step = self.step(labels["n * FACTOR == 77"], "test_mine")
        file = re.search(r"add a test to (.*\.toml)", step["text"])[1]
        self.write(file, self.read(file) + '[test_mine]\ninputs = ["n = 11"]\n')
        self.command(step, status=1)
        self.command({"command": step["command"].replace("replay", "accept test_mine")})
        self.assertIn('"return == 1"', self.read(file))
        self.assertEqual(self.report()["totals"][0]["justified"], 1)
        self.assertEqual(self.labels_now()["n * FACTOR == 77"]["verdict"], "COVERED")


if __name__ == "__main__":
    unittest.main()
