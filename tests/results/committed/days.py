#!/usr/bin/python3
"""A committed suite loses nothing and blesses nothing."""

import csv
import datetime
import shutil
import unittest

from project import CACHED
from workplace import Workplace

LIMITS = """#include <assert.h>
#include <unistd.h>
int clamp(int x) { if (x > 10) return 10; return x; }
int pages(int x) { assert(x < 9); if (getpagesize() == 3) return 0; return 100 / x; }
"""
RATIO = "int clamp(int x);\nint ratio(int n) { if (n > 0) return clamp(n); return 0; }\n"
MINE = """
# From the data sheet.
[test_mine]
requirements = ["REQ-7", "=SUM(A1)"]
inputs = ["x = 0x4D"]  # Any large value.
expect = [
  # Section 4.
  "return == 10", # The ceiling.
] # Checked twice.
"""
REMARKS = ["From the data sheet.", "Any large value.", "Section 4.", "The ceiling.",
           "Checked twice."]
CLAMP = "out/test-data/src/limits/clamp.toml"


class Suite(Workplace):
    def setUp(self):
        super().setUp()
        self.write("src/limits.c", LIMITS)
        self.write("src/ratio.c", RATIO)
        self.configure("src/limits.c", "src/ratio.c")
        self.seacoral()
        self.write(CLAMP, self.read(CLAMP) + MINE)
        self.seacoral("replay")

    def data(self):
        return {str(file.relative_to(self.folder)): file.read_text()
                for file in (self.folder / "out/test-data").rglob("*.toml")}

    def check(self, status):
        return self.expect(status, "make", "-s", "-C", "out", "check", f"CC={CACHED}cc", "CFLAGS=")

    def break_clamp(self, file="src/limits.c"):
        self.edit(file, "return 10;", "return 11;")


class Choosing(Suite):
    def test_a_part_leaves_the_rest_as_it_was(self):
        data = self.data()
        for command in "accept src/ratio.c", "src/ratio.c", "replay --entrypoint ratio":
            self.assertNotRegex(self.seacoral(*command.split()), "CHANGED|RETIRED|REMOVED")
            self.assertEqual(self.data(), data)
        self.assertIn("ok   test_mine", self.check(0))

    def test_a_source_that_does_not_compile_fails_the_suite(self):
        data = self.data()
        self.write("src/limits.c", LIMITS + "syntax error")
        for command in "replay", "accept":
            self.assertIn("no stub for `clamp'", self.seacoral(command, status=2))
        self.check(2)
        self.write("src/limits.c", LIMITS)
        self.assertEqual(self.data(), data)

    def test_missing_suites_are_written_from_the_test_data(self):
        shutil.rmtree(self.folder / "out/src")
        self.seacoral("replay", "--entrypoint", "pages")
        self.assertIn("ok   test_mine", self.check(0))

    def test_a_bare_word_can_name_a_folder(self):
        self.write("vendor/theirs.c", "int theirs(int x) { return x ? 1 : 2; }\n")
        self.configure("src/limits.c", "src/ratio.c", "vendor/theirs.c")
        self.assertNotIn("theirs", self.seacoral("check", "--exclude", "vendor"))
        self.assertNotIn("clamp", self.seacoral("check", "--entrypoint", "vendor"))


class FlagsAlone(Workplace):
    def generate(self, *arguments):
        return self.seacoral(*arguments, "--tools", "symex", "--output", "out",
                             "--mutants-enable=false")

    def test_one_function_after_another(self):
        self.write("a.c", "int f(int x) { return x > 1 ? 2 : 3; }\n")
        self.write("b.c", "int g(int x) { return x > 1 ? 4 : 5; }\n")
        self.generate("a.c", "--entrypoint", "f")
        self.assertNotIn("RETIRED", self.generate("b.c", "--entrypoint", "g"))
        self.assertRegex(self.expect(0, "make", "-s", "-C", "out", "check"), "(?s)test_f_.*test_g_")
        self.expect(0, "cmake", "-S", "out", "-B", "cmake")
        self.assertIn("Total Tests: 4", self.expect(0, "ctest", "--test-dir", "cmake", "-N"))
        self.generate("a.c", "b.c")
        self.assertEqual(list((self.folder / "out").glob("first.*")), [])

    def test_a_callee_that_is_left_out_is_not_accepted_as_a_stub(self):
        self.write("a.c", "int g(int x);\nint f(int x) { return x > 1 ? g(x) : 3; }\n")
        self.write("b.c", "int g(int x) { return 4; }\n")
        self.generate("a.c", "b.c")
        data = self.read("out/test-data/a/f.toml")
        said = self.seacoral("accept", "a.c", "--output", "out", status=2)
        self.assertIn("no stub for `g', whose source is not given", said)
        self.assertEqual(self.read("out/test-data/a/f.toml"), data)
        self.generate("replay", "a.c", "b.c")

    def test_each_file_has_a_folder_of_its_own(self):
        files = ["a-b.c", "a_b.c", "a b.c", "Makefile.c", "test-data.c"]
        for value, file in enumerate(files):
            self.write(file, f"static int f(void) {{ return {value}; }}\n")
        self.generate(*files)
        for file in files[:2]:
            self.generate("replay", file)
        self.assertEqual(self.expect(0, "make", "-s", "-C", "out", "check").count("ok   "), 5)

    def test_test_data_under_the_first_release_s_folder_name_moves(self):
        self.write("a-b.c", "int f(int x) { return x; }\n")
        self.write("out/test-data/a_b/f.toml",
                   '[test_old]\ninputs = ["x = 1"]\nexpect = ["return == 1"]\n')
        self.generate("replay", "a-b.c")
        self.generate("a-b.c")
        self.assertIn("[test_old]", self.read("out/test-data/a-b/f.toml"))


class Personal(Suite):
    def assert_is_whole(self):
        for piece in ["[test_mine]", "0x4D", "REQ-7", *REMARKS]:
            self.assertIn(piece, self.read(CLAMP))

    def test_a_clean_start_and_new_results_keep_it(self):
        self.seacoral("--clean-start")
        self.assertIn(MINE, self.read(CLAMP))
        self.break_clamp()
        self.seacoral("accept")
        self.assert_is_whole()
        self.assertIn('"return == 11", # The ceiling.', self.read(CLAMP))

    def test_one_that_faults_becomes_a_finding_s(self):
        self.edit("src/limits.c", "return 10;", "return 10 / (x - x);")
        self.seacoral("accept")
        self.assert_is_whole()
        self.edit("src/limits.c", "10 / (x - x)", "10")
        self.seacoral()
        self.assert_is_whole()
        self.assertIn("ok   test_mine", self.check(0))

    def test_it_goes_only_when_it_is_named(self):
        for old, new in [("clamp(int x) {", "clamp(int x, int y) {"),
                         ("clamp(int x, int y)", "no(int x, int y)")]:
            self.edit("src/limits.c", old, new)
            self.seacoral("accept")
            self.assert_is_whole()
            self.assertIn("test_mine", self.seacoral("replay", status=1))
            self.check(2)
        self.assertIn("REMOVED: test_mine", self.seacoral("update", "--accept", "test_mine"))
        self.check(0)

    def test_requirements_reach_the_reports(self):
        self.break_clamp()
        self.seacoral("replay", "--report", status=1)
        self.assertEqual(list(csv.reader(self.read("out/report/trace.csv").splitlines()))[1:], [
            [name, "test_mine", "clamp", "src/limits.c", "changed"]
            for name in ("'=SUM(A1)", "REQ-7")])
        for file in ["report.json", "report/junit.xml", "report/index.html",
                     "src/limits/test_limits.c"]:
            self.assertIn("REQ-7", self.read(f"out/{file}"))


class Moves(Suite):
    def review_all(self):
        for unit in self.report()["units"]:
            open_labels = [label for label in unit["labels"] if label["overall"] == "UNKNOWN"]
            for subject in unit["findings"] + open_labels:
                self.seacoral("review", subject["fingerprint"], "--reason", "Known",
                              "--author", "QA")

    def move(self):
        (self.folder / "lib").mkdir()
        (self.folder / "src/limits.c").rename(self.folder / "lib/limits.c")
        self.configure("lib/limits.c", "src/ratio.c")

    def test_replay_only_reads_and_blesses_nothing(self):
        data = self.data()
        self.move()
        self.break_clamp("lib/limits.c")
        self.assertIn("test_mine", self.seacoral("replay", status=1))
        self.assertEqual(self.data(), data)
        self.assertIn("FAIL test_mine", self.check(2))

    def test_tests_and_reviews_follow_a_move_and_a_rename(self):
        self.review_all()
        self.assertRegex(self.read("seacoral-review.toml"), r"(?s)\[finding-.*\[label-")
        self.move()
        for file in "lib/limits.c", "src/ratio.c":
            self.edit(file, "clamp", "limit")
        self.edit("lib/limits.c", "int pages", "int sheets")
        for command in "replay", "generate", "replay":
            self.seacoral(command, "--fail-on", "stale,finding,unknown")
            self.assertIn("ok   test_mine", self.check(0))
        self.assertIn(MINE, self.read("out/test-data/lib/limits/limit.toml"))
        self.assertFalse((self.folder / "out/test-data/src/limits").exists())

    def test_an_unrelated_function_does_not_take_over_tests(self):
        self.edit("src/ratio.c", "ratio(int n) { if (n > 0) return clamp(n); return 0; }",
                  "other(int n) { return n + 55; }")
        self.assertIn("RETIRED: test_ratio_", self.seacoral("update", status=1))

    def test_callers_tests_do_for_a_helper_that_is_split_off(self):
        self.edit("src/limits.c", "int clamp(int x) { if (x > 10) return 10; return x; }",
                  "static int top(void) { return 10; }\n"
                  "static int cut(int x) { if (x > 10) return top(); return x; }\n"
                  "int clamp(int x) { return cut(x); }")
        self.seacoral("replay")


QUEUE = """typedef struct { unsigned char *bytes; unsigned short room, used; } Queue;
int limit = 7;
int weigh(int byte) { return byte > limit; }
void queue_init(Queue *queue, unsigned char *memory, unsigned short size) {
  queue->bytes = memory, queue->room = size, queue->used = 0;
}
int queue_put(Queue *queue, unsigned char byte) {
  if (!queue) return -1;
  if (queue->used >= queue->room) return -2;
  queue->bytes[queue->used++] = byte;
  return weigh(byte);
}
"""


class Settings(Workplace):
    def setUp(self):
        super().setUp()
        self.write("queue.c", QUEUE)
        self.configure("queue.c")

    def assert_all_run_unchanged(self, *flags):
        data = self.read("out/test-data/queue/queue_put.toml")
        self.assertNotRegex(self.seacoral("replay", *flags), "CHANGED|RETIRED")
        said = self.expect(0, "make", "-s", "-C", "out", "check")
        self.assertEqual(said.count("ok   test_queue_put"), data.count("expect = "))
        self.assertEqual(self.read("out/test-data/queue/queue_put.toml"), data)

    def test_a_new_setting_changes_no_test(self):
        self.seacoral()
        self.assertIn("queue = queue_init(", self.read("out/test-data/queue/queue_put.toml"))
        mapped = ["--non-null", "queue", "--array-size-mapping", "{Queue}:bytes:room"]
        for flags in mapped, ["--max-calls", "1"], ["--stubs", "weigh"], ["--closed"], [
                "--entrypoint", "queue_put", "--assume", "byte > 200"]:
            with self.subTest(flags):
                self.assert_all_run_unchanged(*flags)
        for old in "return -1;", "return -2;":
            self.write("queue.c", QUEUE.replace(old, "return -9;"))
            self.seacoral("replay", *mapped, status=1)
            self.expect(2, "make", "-s", "-C", "out", "check")

    def test_nor_does_a_source_that_defines_what_was_a_stub(self):
        definition = "int weigh(int byte) { return byte > limit; }"
        self.write("queue.c", QUEUE.replace(definition, "int weigh(int byte);"))
        self.seacoral()
        self.write("weigh.c", "int weigh(int byte) { return 40; }\n")
        self.configure("queue.c", "weigh.c")
        self.assert_all_run_unchanged("queue.c")
        self.edit("queue.c", "return weigh(byte);", "return 0;")
        self.assertIn("calls weigh(", self.seacoral("replay", "queue.c", status=1))

    def test_nor_does_one_that_is_taken_away(self):
        self.seacoral("--stubs", "weigh", "--array-size-mapping", "{Queue}:bytes:room")
        self.assertIn('"stubs = weigh"', self.read("out/test-data/queue/queue_put.toml"))
        self.assert_all_run_unchanged()


class Gates(Suite):
    def test_they_add_up(self):
        self.seacoral("replay", "--fail-on", "finding", "--fail-on", "stale", status=1)
        self.seacoral("replay", "--min-coverage", "100", "--min-coverage", "1", status=1)

    def test_check_refuses_an_assumption_that_does_not_suit_every_function(self):
        self.assertIn("ratio", self.seacoral("check", "--assume", "x > 0", status=2))

    def test_a_review_has_a_date_and_an_approver(self):
        first_day = datetime.date.today()
        (finding,) = [finding["fingerprint"] for unit in self.report()["units"]
                      for finding in unit["findings"] if finding["kind"] == "division-by-zero"]
        self.assertIn("no review", self.seacoral("review", finding, "--approver", "Bo", status=2))
        self.seacoral("review", finding, "--reason", "Known", "--author", "Ann")
        self.seacoral("replay", "--fail-on", "unapproved", status=1)
        self.seacoral("review", finding, "--approver", "Bo")
        self.seacoral("replay", "--fail-on", "unapproved")
        (review,) = [finding["acceptance"] for unit in self.report()["units"]
                     for finding in unit["findings"] if "acceptance" in finding]
        self.assertIn(review.pop("date"), {str(first_day), str(datetime.date.today())})
        self.assertEqual(review, {"reason": "Known", "author": "Ann", "approver": "Bo"})


class DailyRound(Workplace):
    def test_one_cause_is_shown_once_and_one_command_does_the_round(self):
        self.write("a.c", "struct s { int a; };\n"
                   "struct s up(int x) { struct s v = {1}; if (x > 3) v.a = 2; return v; }\n"
                   "struct s down(int x) { struct s v = {3}; if (x > 3) v.a = 4; return v; }\n")
        self.write("b.c", "int other(int x) { return x > 1 ? 1 : 2; }\n")
        self.configure("a.c", "b.c")
        self.seacoral()
        self.edit("a.c", "int a;", "int a, b;")
        said = self.seacoral("update", status=1)
        self.assertEqual(said.count("CHANGED: "), 1)
        self.assertIn("and 3 more tests", said)
        self.write("b.c", self.read("b.c") + "int fresh(int x) { return x > 1 ? 1 : 2; }\n")
        self.seacoral("update", "--accept")
        searched = [unit["entrypoint"] for unit in self.report()["units"] if unit["analyzers"]]
        self.assertEqual(searched, ["fresh"])
        self.seacoral("replay", "--min-coverage", "100")


if __name__ == "__main__":
    unittest.main()
