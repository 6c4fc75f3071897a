#!/usr/bin/python3
"""Within each limit a run works. Past it there is a refusal that names it, under a cap on memory.

usage: SEACORAL=build/bin/seacoral limits.py
"""

import os
import unittest

from workplace import Workplace

CAP = ["prlimit", f"--as={3 << 30}"]
CHAINS = {
    "sum": lambda n: f"return {'x + ' * n}x;",
    "negation": lambda n: f"return {'!' * n}x;",
    "assignment": lambda n: f"return {'x = ' * n}1;",
    "choice": lambda n: f"return {'x ? 1 : ' * (n // 2)}0;",
    "comma": lambda n: f"{'x, ' * n}x; return x;",
    "cast": lambda n: f"return {'(number)' * n}x;",
    "else if": lambda n: f"{'if (x) return 1; else ' * (n // 5)}return 0;",
    "if": lambda n: f"{'if (x) ' * (n // 2)}return 1; return 0;",
    "pointer": lambda n: f"int {'*' * n}p = 0; return !p;",
}


class Limits(Workplace):
    def capped(self, status: int, *arguments: str) -> str:
        return self.expect(status, *CAP, str(self.project.seacoral), *arguments)

    def check(self, status: int, body: str, *flags: str, head: str = "") -> str:
        self.write("a.c", f"typedef unsigned number;\n{head}\nint f(unsigned x) {{ {body} }}\n")
        return self.capped(status, "check", "a.c", *flags)

    def test_file_size(self) -> None:
        self.write("a.c", "int f(void) { return 0; }\n")
        self.write("includes.c", '#include "huge.h"\n')
        for name in ("huge.c", "huge.h", "huge.toml", "huge.json"):
            self.write(name, "")
            os.truncate(self.folder / name, 5 << 30)
        for arguments in (["huge.c"], ["includes.c"], ["--config", "huge.toml"],
                          ["--compile-commands", "huge.json"], ["a.c", "--review-file=huge.toml"]):
            with self.subTest(arguments):
                self.assertRegex(self.capped(2, *arguments), "huge.*larger than 256 MB")
        self.assertIn("is not a file", self.capped(2, "/dev/zero"))

    def test_tokens(self) -> None:
        self.check(0, "return table[x];", head=f"const char table[] = {{{'1,' * 500_000}}};")
        for body in ("M{0} M{0}", "SAME(M{0}) SAME(M{0})"):
            doubling = "".join(f"#define M{i + 1} {body.format(i)}\n" for i in range(40))
            head = f"#define SAME(a) a\n#define M0 ;\n{doubling}"
            said = self.check(2, "M40 return 0;", head=head)
            self.assertRegex(said, r"a\.c:\d+.*more than 10000000 tokens")

    def test_nesting(self) -> None:
        self.check(0, f"return {'(' * 250}x{')' * 250};")
        self.assertIn("maximum of 256", self.check(2, f"return {'(' * 100_000}x{')' * 100_000};"))
        for name, chain in CHAINS.items():
            with self.subTest(name):
                self.check(0, chain(4_000))
                self.assertRegex(self.check(2, chain(1_000_000)), r"a\.c:3.*more than 10000")

    def test_nesting_in_other_files(self) -> None:
        self.write("deep.toml", "a = " + "[" * 1_000_000)
        self.write("dotted.toml", "[" + "a." * 1_000_000 + "a]\n")
        self.write("deep.json", "[" * 1_000_000)
        self.assertIn("deep.toml:1", self.capped(2, "--config", "deep.toml"))
        self.assertIn("dotted.toml:1", self.capped(2, "--config", "dotted.toml"))
        self.assertIn("deep.json", self.capped(2, "--compile-commands", "deep.json"))

    def test_conditions(self) -> None:
        def decision(count: int) -> str:
            return f"return {' || '.join(f'x == {i}' for i in range(count))};"

        self.check(0, decision(1000))
        self.check(0, decision(12), "--criterion", "MCC")
        self.assertRegex(self.check(2, decision(13), "--criterion", "MCC"), r"a\.c:3.*12")
        self.assertRegex(self.check(2, decision(1001), "--criterion", "GACC"), r"a\.c:3.*1000")

    def test_input_size(self) -> None:
        self.write("a.c", "struct frame { char bytes[SIZE]; };\n"
                   "int f(struct frame *p) { return p && p->bytes[5] ? 1 : 0; }\n")
        self.configure("a.c")
        said = self.seacoral(f"-DSIZE={1 << 17}")
        self.assertIn("cov: 4 (100.0%)", said)
        self.assertNotIn("is an array", said)
        self.assertRegex(self.capped(2, f"-DSIZE={1 << 30}"), "16 MB, most of all `p'")
        self.write("a.c", "char pool[17 << 20];\nint f(int x) { return x ? pool[9] : 1; }\n")
        self.assertRegex(self.capped(2), "16 MB, most of all `pool'.*ignored-globals")
        self.assertIn("cov: 2 (100.0%)", self.seacoral("--ignored-globals", "pool"))


if __name__ == "__main__":
    unittest.main()
