#!/usr/bin/python3
"""The inputs that real code takes."""

import unittest

from project import CLANG
from workplace import Workplace


class Inputs(Workplace):
    def generate(self, *flags, **sources):
        for name, text in sources.items():
            self.write(f"{name}.c", text)
        self.configure(*(f"{name}.c" for name in sources))
        self.assertNotIn("failed", self.seacoral("--symex-queries", "3000", *flags))
        for compiler in "gcc", CLANG:
            said = self.expect(0, "make", "-s", "-C", "out", "check", f"CC={compiler}",
                               "CFLAGS=-O2 -Wall -Wextra")
            self.assertNotRegex(said, r"test_\w+\.c:\d+:\d+: warning")

    def assert_all_covered(self, name):
        (unit,) = [unit for unit in self.report()["units"] if unit["entrypoint"] == name]
        self.assertEqual([label["predicate"] for label in unit["labels"]
                          if label["verdict"] != "COVERED"], [])
        self.assertEqual([one["kind"] for one in unit["findings"]
                          if one["grade"] != "PRECONDITION"], [])


class Variadics(Inputs):
    SOURCE = """#include <stdarg.h>
int pick(int kind, ...) {
  va_list values;
  va_start(values, kind);
  const int is_large = kind ? va_arg(values, double) > 9 : va_arg(values, int) > 9;
  va_end(values);
  return is_large;
}
"""

    def test_a_call_has_just_the_arguments_that_the_code_takes(self):
        self.generate(unit=self.SOURCE)
        self.assert_all_covered("pick")
        self.assertRegex(self.read("out/unit/test_unit.c"), r"pick\(kind, \d+\);")
        self.assertRegex(self.read("out/unit/test_unit.c"), r"pick\(kind, \d+\.\d+\);")

    def test_a_test_with_four_longs_and_two_doubles_still_runs(self):
        self.generate(unit=self.SOURCE)
        numbers = "".join(f'  "variadic_{i} = {value}",\n'
                          for i, value in enumerate((77, 0, 0, 0, 0.0, 0.0), 1))
        self.write("out/test-data/unit/pick.toml", self.read("out/test-data/unit/pick.toml") +
                   f'\n[test_of_old]\ninputs = [\n  "kind = 0",\n{numbers}]\n'
                   'expect = ["return == 1"]\n')
        self.seacoral("replay", "--fail-on", "changed,retired")
        self.assertIn("pick(kind, 77);", self.read("out/unit/test_unit.c"))
        self.assertIn("ok   test_of_old", self.expect(0, "make", "-s", "-C", "out", "check"))

    def test_inputs_that_the_call_does_not_pass_are_left_out_of_the_test(self):
        self.generate(unit="""#include <stdarg.h>
int first(char *into, int is_text, va_list values) {
  if (into != 0) *into = 1;
  return is_text ? *va_arg(values, char *) : 0;
}
""")
        data = "out/test-data/unit/first.toml"
        self.write(data, self.read(data) + """
[test_with_spares]
inputs = ["into = new[1]", "is_text = 0", "values = new[1]", 'variadic_1 = "left over"']
expect = ["return == 0", "*into == 1"]
""")
        self.seacoral("replay", "--fail-on", "changed,retired")
        self.assertNotIn("left over", self.read("out/unit/test_unit.c"))
        self.assertIn("ok   test_with_spares", self.expect(0, "make", "-s", "-C", "out", "check"))


class Steps(Inputs):
    def test_a_parser_in_another_file_builds_what_is_printed(self):
        self.generate("--entrypoint", "show", parse="""#include <stdlib.h>
struct value { int kind; };
struct value *decode(const char *text) {
  struct value *value = malloc(sizeof *value);
  if (value != NULL) value->kind = text[0] == 'q' ? 7 : 1;
  return value;
}
""", show="struct value;\nint kind_of(const struct value *value);\n"
                      "int show(struct value *value) { return kind_of(value) == 7 ? 1 : 0; }\n",
                      kind="struct value { int kind; };\n"
                      "int kind_of(const struct value *value) { return value->kind; }\n")
        self.assert_all_covered("show")
        self.assertIn("decode(", self.read("out/show/test_show.c"))

    def test_a_solver_finds_the_values_of_earlier_calls(self):
        self.generate("--entrypoint", "is_open", lock="""#include <stdlib.h>
struct lock { unsigned seed; };
static unsigned opened;
struct lock *lock_new(void) { return calloc(1, sizeof(struct lock)); }
int is_open(struct lock *lock) {
  static unsigned last;
  const unsigned before = last;
  last = lock->seed;
  return before * 2654435761u == 0x1badb002u ? 1 + opened : 0;
}
void lock_turn(struct lock *lock, unsigned key) { lock->seed = key; is_open(lock); }
""")
        self.assert_all_covered("is_open")

    def test_a_handle_that_moves_is_followed(self):
        self.generate("--entrypoint", "is_long", unit="""#include <stdlib.h>
int *list_new(void) { int *block = calloc(1, sizeof *block); return block ? block + 1 : NULL; }
int *list_add(int *list, int item) {
  int *block = realloc(list - 1, (list[-1] + 2) * sizeof *block);
  if (block == NULL) return list;
  block[++*block] = item;
  return block + 1;
}
int is_long(const int *list) { return list[-1] == 2 && list[1] == 7 ? 1 : 0; }
""")
        self.assertIn("list = list_add(list, 7);", self.read("out/unit/test_unit.c"))

    def test_a_stub_calls_back_with_a_buffer_and_its_size(self):
        self.generate("--entrypoint", "count", unit="""#include <stddef.h>
void receive(void (*deliver)(const char *data, size_t size, void *context), void *context);
static void note(const char *data, size_t size, void *context) {
  if (size > 1 && data[size - 1] == 'z') ++*(int *)context;
}
int count(void) { int seen = 0; receive(note, &seen); return seen == 2 ? 1 : 0; }
""")
        self.assert_all_covered("count")


class Interrupts(Inputs):
    def test_a_handler_in_another_file_runs_as_often_as_the_wait_needs(self):
        self.generate("--entrypoint", "pause_for_two", timer="""volatile unsigned ticks;
void reset_ticks(void) { ticks = 0; }
void SysTick_Handler(void) { ticks++; }
""", unit="""extern volatile unsigned ticks;
int pause_for_two(void) {
  ticks = 0;
  while (ticks < 2) continue;
  return (int)ticks;
}
""")
        self.assertEqual(self.read("out/unit/test_unit.c").count(
            "    sc_interrupt_wait(SysTick_Handler);\n" * 2), 1)


class Library(Inputs):
    def test_symex_follows_its_models(self):
        self.generate(unit=r"""#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int printed(unsigned short n) {
  char text[8];
  snprintf(text, sizeof text, "%04x", n);
  return strcmp(text, "0bad") == 0 ? 1 : 0;
}
int scanned(char a, char b, char c) {
  const char text[] = {a, b, c, 0};
  int n = 0;
  return sscanf(text, "x%d", &n) == 1 && n == 42 ? 1 : 0;
}
int decimal(char a, char b) {
  const char text[] = {a, '.', b, 0};
  return strtod(text, NULL) == 7.5 ? 1 : 0;
}
static int order(const void *a, const void *b) {
  return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}
int middle(int a, int b) {
  int all[] = {a, 5, b};
  qsort(all, 3, sizeof *all, order);
  return all[1] == 123456 ? 1 : 0;
}
int counted(unsigned step) {
  atomic_uint count = 1;
  unsigned expected = 98765;
  atomic_fetch_add(&count, step);
  return atomic_compare_exchange_strong(&count, &expected, 0) ? 1 : 0;
}
int scaled(int n, long double limit) { return n * 1.5L == 4500 && limit > 1e10L ? 1 : 0; }
""")
        for name in "printed", "scanned", "decimal", "middle", "counted", "scaled":
            with self.subTest(name):
                self.assert_all_covered(name)


class Streams(Inputs):
    def test_contents_are_text_and_output_is_asserted(self):
        self.generate(unit=r"""#include <stdio.h>
int answer(FILE *in, FILE *out) {
  char line[8];
  if (fgets(line, sizeof line, in) == NULL) return ferror(in) ? -2 : -1;
  if (line[0] != '?' || line[1] != '\n') return 0;
  return fprintf(out, "%d\n", 42) < 0 ? -3 : 1;
}
""")
        self.assert_all_covered("answer")
        suite = self.read("out/unit/test_unit.c")
        self.assertIn(r'FILE *in = SC_NEW_STREAM(in, "?\n");', suite)
        self.assertIn(r'SC_CHECK_WRITTEN(out, "42\n");', suite)
        # Its stream is a real one, so a function that has no stub can take it too.
        self.edit("unit.c", r'fprintf(out, "%d\n", 42)', r'fputs_unlocked("42\n", out)')
        self.edit("unit.c", "#include <stdio.h>", "#define _GNU_SOURCE\n#include <stdio.h>")
        ran = self.project.run("make", "-s", "-C", "out", "check")
        self.assertRegex(ran.stdout, r"ok +test_answer_returns_1")
        self.edit("unit.c", r'"42\n"', r'"43\n"')
        self.assertIn("differ from byte 1", self.expect(2, "make", "-s", "-C", "out", "check"))
        self.assertIn(r'outputs "43\n" to out',
                      self.seacoral("replay", "--fail-on", "changed", status=1))

    def test_a_context_that_is_cast_to_a_stream_is_one(self):
        self.generate(unit="""#include <stdio.h>
int put(void *context, int is_yes) { return fputc(is_yes ? 'y' : 'n', (FILE *)context); }
int starts_with_q(void *context) {
  FILE *file = context;
  return fgetc(file) == 'q' ? 1 : 0;
}
""")
        self.assert_all_covered("starts_with_q")
        self.assertIn('SC_CHECK_WRITTEN(context, "y");', self.read("out/unit/test_unit.c"))

    def test_a_path_is_never_opened_whatever_glibc_calls_the_function(self):
        self.generate(unit=r"""#define _FILE_OFFSET_BITS 64
#include <stdio.h>
int level(void) {
  int n = 0;
  FILE *file = fopen("seacoral.toml", "r");
  if (file == NULL) return -1;
  if (fscanf(file, "%d", &n) != 1) n = getchar() == 'y' ? 5 : 6;
  fclose(file);
  return n == 7 ? 70 : n;
}
""")
        self.assert_all_covered("level")
        self.assertIn("SC_CHECK_CLOSED(", self.read("out/unit/test_unit.c"))

    def test_a_descriptor_may_be_interrupted_and_take_less(self):
        self.generate(unit="""#include <errno.h>
#include <unistd.h>
int echo(int socket) {
  char two[2];
  if (read(socket, two, 2) != 2) return errno == EINTR ? -2 : -1;
  const long sent = write(socket, two, 2);
  return sent == 2 ? 0 : sent < 0 ? -3 : 1;
}
""")
        self.assertIn("SC_CHECK_WRITTEN(SC_STREAM_OF(", self.read("out/unit/test_unit.c"))

    def test_a_stream_that_is_used_after_its_end_is_a_finding(self):
        self.generate(unit="""#include <stdio.h>
void finish(FILE *file) {
  if (fgetc(file) == 'x') fclose(file);
  fclose(file);
}
""")
        (unit,) = self.report()["units"]
        self.assertEqual([(one["line"], one["grade"]) for one in unit["findings"]], [(4, "DEFECT")])
        self.expect(0, "make", "-s", "-C", "out", "findings", f"CC={CLANG}")

    def test_a_block_that_is_cast_to_a_file_makes_no_test(self):
        self.generate(unit="""#include <stdio.h>
int put(FILE *log, long *other, int which) { return fputc('a', which ? (FILE *)other : log); }
""")
        self.assertNotRegex(self.read("out/test-data/unit/put.toml"), r'"which = [^0]')

    def test_a_stored_test_whose_stubs_answer_each_call_still_runs(self):
        self.write("unit.c", "#include <stdio.h>\nint first(FILE *in) { return fgetc(in) + 1; }\n")
        self.configure("unit.c")
        self.write("out/test-data/unit/first.toml",
                   '[test_of_old]\ninputs = ["in = NULL", "::sc_fgetc_answers[0].result = 8"]\n'
                   'expect = ["return == 9", "calls fgetc(NULL)"]\n')
        self.seacoral("replay", "--fail-on", "changed,retired")
        self.assertIn("ok   test_of_old", self.expect(0, "make", "-s", "-C", "out", "check"))


class Seeds(Inputs):
    # With so few runs, no fuzzer finds a text with a given digest.
    FLAGS = ("--tools", "libfuzzer", "--libfuzzer-runs", "3000", "--symex-queries", "3000",
             "--rte-time", "0")
    DIGEST = """static unsigned digest(const char *text) {
  unsigned sum = 2166136261u;
  while (*text != 0) sum = ((sum ^ (unsigned char)*text++) * 16777619u) >> 1;
  return sum;
}
int is_known(const char *text) { return digest(text) == %du && text[9] == '9' ? 1 : 0; }
"""

    def check(self, text, rest=""):
        digest = 2166136261
        for byte in text.encode():
            digest = ((digest ^ byte) * 16777619) % 2**32 >> 1
        self.generate(*self.FLAGS, unit=self.DIGEST % digest + rest)
        self.assertIn(f'"{text}"', self.read("out/test-data/unit/is_known.toml"))
        self.seacoral(*self.FLAGS)
        self.assertFalse(any(unit.get("analyzers") for unit in self.report()["units"]))

    def test_a_constant_of_the_project(self):
        self.check("version=19", 'const char *const banner = "version=19";\n')

    def test_a_sample_file(self):
        self.write("tests/data/first.txt", "a sample 9")
        self.check("a sample 9")

    def test_what_another_function_produces(self):
        self.check("0123456789", "void count(char out[11]) {\n"
                   "  for (int i = 0; i < 10; i++) out[i] = (char)('0' + i);\n  out[10] = 0;\n}\n")

    def test_what_a_caller_passes(self):
        self.check("0123456789", "int ask(void) {\n  char text[11] = {0};\n"
                   "  for (int i = 0; i < 10; i++) text[i] = (char)('0' + i);\n"
                   "  return is_known(text);\n}\n")


if __name__ == "__main__":
    unittest.main()
