#!/usr/bin/python3
"""A DEFECT has evidence, one cause is one finding, and each remedy removes its finding."""

import unittest

from workplace import Workplace

EVIDENCE = """#include <stddef.h>

static const int steps[4] = {1, 2, 4, 8};
int step_of(unsigned gear) { return steps[gear]; }
int top_step(int is_fast) { return is_fast ? step_of(4) : 0; }

int level_of(unsigned volts) { return 600 / volts; }
int sensed(const unsigned char *frame, size_t size) { return size < 1 ? 0 : level_of(frame[0]); }

int slot_at(int slot) { return slot > 4 ? 0 : steps[slot & 7]; }

struct tray { unsigned count; int cups[9]; int spare; };
void tray_init(struct tray *tray) { tray->count = 0; }
void tray_add(struct tray *tray) {
  if (tray->count <= 9) tray->cups[tray->count++] = 1;
}

int stated(unsigned index) { return steps[index]; }

struct tree { int height; };
void tree_init(struct tree *tree) { tree->height = 0; }
void tree_grow(struct tree *tree) { if (tree->height < 50) tree->height++; }
int tree_rank(const struct tree *tree) { return tree->height + 1; }
"""

RECORD = """#include <stddef.h>

unsigned sum_records(const unsigned char *data, size_t size) {
  unsigned sum = 0;
  for (size_t at = 0; at < size; at += 4) {
    sum += data[at + 1];
    sum += data[at + 2];
    sum += data[at + 3];
  }
  return sum;
}
"""

TRUSTING = """#include <assert.h>
#include <stdlib.h>

enum mode { SLOW, FAST };
struct ring { unsigned head; int items[8]; struct ring *next; };
static const int rates[2] = {9600, 115200};
static unsigned cursor;
int port_number(void);

void ring_init(struct ring *ring) { ring->head = 0; ring->next = NULL; }
void ring_put(struct ring *ring, int item) {
  ring->items[ring->head] = item;
  ring->head = (ring->head + 1) % 8;
}
int ring_far(const struct ring *ring) { return ring->next->next->next->head > 1; }

unsigned share(unsigned total, unsigned parts) { return total / parts; }
int area(int width, int height) { return width * height; }
unsigned bit(unsigned pin) { return 1u << pin; }
int at(const int *items, size_t count, size_t index) { return count > 0 ? items[index] : 0; }
int rate(enum mode mode) { return rates[mode]; }
int both(const int *a, const int *b) { return *a == *b; }
int halve(int even) { assert(even % 2 == 0); return even / 2; }
int *boxed(void) { int *box = malloc(sizeof *box); *box = 1; return box; }
int port_rate(void) { return rates[port_number()]; }
int next_rate(void) { const int now = rates[cursor]; cursor = !cursor; return now; }
static int scaled(int value) { return 100 / value; }
int scaled_once(void) { return scaled(5); }
"""


class Graded(Workplace):
    def generate(self, text, more=""):
        self.write("code.c", text)
        self.configure("code.c")
        self.write("seacoral.toml", self.read("seacoral.toml") + "[symex]\ntimeout = 3\n" + more)
        return self.seacoral()

    def findings(self):
        return [{**finding, "unit": unit["entrypoint"]}
                for unit in self.report()["units"] for finding in unit["findings"]]


class Evidence(Graded):
    def test_each_kind_makes_a_defect_and_nothing_else_does(self):
        summary = self.generate(EVIDENCE, '[function.stated]\nassume = ["index <= 4"]\n')
        self.assertEqual(
            {(found["unit"], found["evidence"]) for found in self.findings()
             if found["grade"] == "DEFECT"},
            {("top_step", "caller"), ("sensed", "outside-data"), ("slot_at", "failed-check"),
             ("tray_add", "sequence"), ("stated", "contract")})
        self.assertIn("path: sensed > level_of", summary)
        self.assertIn(("tree_rank", "signed-integer-overflow", "PRECONDITION"),
                      {(found["unit"], found["kind"], found["grade"]) for found in self.findings()})

    def test_a_function_of_a_private_header_trusts_its_callers(self):
        for header, grade in ("codec.h", "DEFECT"), ("codec_private.h", "PRECONDITION"):
            self.write(header, "int ratio(int parts);\n")
            self.generate(f'#include "{header}"\n'
                          "int ratio(int parts) { return parts < 0 ? 0 : 100 / parts; }\n")
            self.assertEqual([found["grade"] for found in self.findings()], [grade])


class Causes(Graded):
    def test_an_overrun_on_three_lines_is_one_finding_with_one_review(self):
        summary = self.generate(RECORD)
        (defect,) = (found for found in self.findings() if found["grade"] == "DEFECT")
        self.assertEqual([defect["line"], *(other["line"] for other in defect["also"])], [6, 7, 8])
        self.assertIn("also on: lines 7, 8", summary)
        self.seacoral("replay", "--fail-on", "defect", status=1)
        self.seacoral("review", defect["fingerprint"], "--reason", "padded", "--author", "QA")
        self.seacoral("replay", "--fail-on", "defect,stale")


class Remedies(Graded):
    def test_one_command_removes_every_precondition(self):
        self.generate(TRUSTING)
        self.assertEqual({found["grade"] for found in self.findings()}, {"PRECONDITION"})
        conditions = {(found["unit"], text) for found in self.findings()
                      for text in found["conditions"]}
        self.assertLessEqual(
            {("share", "parts != 0"), ("bit", "pin <= 31"), ("at", "index < count"),
             ("both", "b != NULL"), ("rate", "mode >= SLOW && mode <= FAST"),
             ("halve", "even % 2 == 0"), ("ring_put", "ring == NULL || ring->head <= 7"),
             ("scaled", "value != 0")}, conditions)

        self.write("seacoral-preconditions.toml", "# Ours, with no line end")
        self.assertIn("added", self.seacoral("assume"))
        written = self.read("seacoral-preconditions.toml")
        self.assertTrue(written.startswith("# Ours, with no line end\n"))
        self.assertIn("no precondition to add", self.seacoral("assume"))
        self.assertEqual(self.read("seacoral-preconditions.toml"), written)

        self.assertNotIn("matches no", self.seacoral("update", "--accept"))
        self.assertEqual(self.findings(), [])
        self.assertRegex(self.read("out/code/test_code.c"), r"ring_init\(ring\);[^}]*ring_put\(")

    def test_a_malformed_file_is_named_with_its_line(self):
        self.write("code.c", RECORD)
        self.configure("code.c")
        self.write("seacoral-preconditions.toml", '[[precondition]]\nfunction = "f"\nasume = []\n')
        self.assertIn("seacoral-preconditions.toml:3: `asume'", self.seacoral("check", status=2))


class Invariants(Graded):
    RING = """struct ring { unsigned head; int items[8]; int spare; };
struct port { struct ring in; };
int peek(const struct ring *ring) { return ring ? ring->items[ring->head] : 0; }
int port_peek(struct port port) { return peek(&port.in); }
int other(int x) { return x > 3; }
"""

    def state(self, invariant):
        self.write("code.c", self.RING)
        self.configure("code.c")
        self.edit("seacoral.toml", "[project]\n", f'[project]\ninvariants = ["{invariant}"]\n')

    def test_one_invariant_holds_for_every_function_of_the_type(self):
        self.state("{struct ring}.head < 8")
        self.seacoral()
        self.assertEqual(self.findings(), [])
        self.state("{struct ring}.head <= 8")
        self.seacoral()
        self.assertEqual({(found["unit"], found["evidence"]) for found in self.findings()},
                         {("peek", "contract"), ("port_peek", "contract")})

    def test_an_unknown_type_is_an_error(self):
        self.state("{struct rign}.head < 8")
        self.assertIn("did you mean `struct ring'?", self.seacoral("check", status=2))


if __name__ == "__main__":
    unittest.main()
