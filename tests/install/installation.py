"""A test case that can install the build, outside the checkout."""

import os
import shutil
from pathlib import Path

from workplace import Workplace

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SEACORAL"]).resolve().parents[1]
SOURCE = "int sign(int x) {\n  if (x < 0) return -1;\n  return x > 77 ? 2 : 1;\n}\n"
# Only a build that hangs takes this long, however busy the machine is.
WHOLE_BUILD_SECONDS = 2 * 3600


class Installation(Workplace):
    def suffix(self) -> str:
        return ""  # pkg-config and dpkg cannot name just any folder.

    def setUp(self) -> None:
        super().setUp()
        self.write("sign.c", SOURCE)
        self.configure("sign.c")

    def install(self) -> Path:
        """Installs, and then moves the tree."""
        self.expect(0, "cmake", "--install", str(BUILD), "--prefix", str(self.root / "first"))
        return (self.root / "first").rename(self.root / "moved")

    def build_example(self, name: str, *options: str, top: Path = ROOT) -> Path:
        return self.build(top / "examples" / name, name, *options)

    def build(self, project: Path, name: str, *options: str) -> Path:
        source = shutil.copytree(project, self.root / "sources" / name)
        built = self.root / "built" / name
        self.expect(0, "cmake", "-S", str(source), "-B", str(built), "-G", "Ninja", *options)
        self.expect(0, "cmake", "--build", str(built), "--parallel", str(os.cpu_count()))
        return built

    def assert_suite_is_whole(self) -> None:
        self.assertEqual([(one["covered"], one["unknown"]) for one in self.report()["totals"]],
                         [(4, 0)])
        self.assertIn("3 passed", self.expect(0, "make", "-s", "-C", "out", "check"))
