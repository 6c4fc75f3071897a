#!/usr/bin/python3
"""Code under test gets the same answers from the file system with Landlock and without."""

import platform
import unittest
from pathlib import Path

from project import GCC
from workplace import Workplace

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
# Raw system calls get no stubs.
SOURCE = """#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

int save(int is_outside) {
  const long file = syscall(SYS_openat, AT_FDCWD, is_outside ? CANARY : "note",
                            O_WRONLY | O_CREAT | O_TRUNC, 0600);
  if (file < 0) return -errno;
  const int written = (int)syscall(SYS_write, file, "saved", 5);
  syscall(SYS_close, file);
  return written;
}
"""


class Kernels(Workplace):
    def setUp(self):
        super().setUp()
        self.older = str(self.root / "without_landlock")
        self.expect(0, GCC, str(HERE / "without_landlock.c"), "-o", self.older)

    def suffix(self):
        return ""

    def test_each_way_to_write_ends_alike(self):
        sources = [HERE / "writes.c", *(ROOT / "lib/support" / name
                                        for name in ("contain.c", "write_guard.c"))]
        widths = [[], ["-m32", "-idirafter/usr/include/x86_64-linux-gnu"]]
        for flags in widths if platform.machine() == "x86_64" else widths[:1]:
            self.expect(0, GCC, *flags, f"-I{ROOT}", *map(str, sources), "-o", "../writes")
            for kernel in [], [self.older]:
                with self.subTest(flags=flags, kernel=kernel):
                    self.enter(f"{len(flags)}-{len(kernel)}")
                    printed = self.expect(0, *kernel, "../writes")
                    self.assertRegex(printed, r"first descriptor 3\n0 of \d\d calls are wrong")
                    if kernel:
                        self.assertIn("guard", printed)
                    self.assertEqual(self.read("canary"), "alive")
                    self.assertCountEqual([one.name for one in self.folder.iterdir()],
                                          ["canary", "empty", "in", "in2"])

    def test_a_run_and_its_suite_give_the_same_results(self):
        canary = self.root / "canary"
        canary.write_text("alive")
        results = []
        for kernel in [], [self.older]:
            self.enter(f"kernel-{len(kernel)}")
            self.write("save.c", f'#define CANARY "{canary}"\n{SOURCE}')
            self.expect(0, *kernel, str(self.project.seacoral), "save.c", "--output", "out",
                        "--tools", "libfuzzer", "--libfuzzer-runs", "2000", "--lcov-report",
                        "--mutants-enable=false")
            data = self.read("out/test-data/save/save.toml")
            self.assertIn("return == 5", data)
            self.assertIn("return == -13", data)
            for other in [], [self.older]:
                self.assertIn("2 passed", self.expect(0, *other, "make", "-sC", "out", "check"))
                self.expect(0, *other, str(self.project.seacoral), "replay", "save.c",
                            "--output", "out", "--mutants-enable=false")
            (tracefile,) = self.folder.glob("out/lcov/*.info")
            results.append([line for line in tracefile.read_text().splitlines()
                            if line.startswith(("DA:", "BRDA:"))])
        self.assertEqual(*results)
        self.assertNotIn(",0\n", "\n".join(one for one in results[0] if one[0] == "D") + "\n")
        self.assertEqual(canary.read_text(), "alive")


if __name__ == "__main__":
    unittest.main()
