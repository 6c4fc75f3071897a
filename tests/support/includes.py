#!/usr/bin/python3
"""The build refuses an include that goes against the order of the folders."""

import subprocess
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parents[2] / "cmake/CheckIncludes.cmake"


def is_allowed(file, included):
    with tempfile.TemporaryDirectory() as root:
        for folder in "coral", "symex", "common":
            Path(root, "plugins", folder).mkdir(parents=True)
        Path(root, file).parent.mkdir(parents=True, exist_ok=True)
        Path(root, file).write_text(f'#include "{included}"\n')
        run = subprocess.run(["cmake", f"-DROOT={root}", "-P", CHECK], capture_output=True,
                             text=True, check=False)
    assert run.returncode == 0 or file in run.stderr, run.stderr
    return run.returncode == 0


class Includes(unittest.TestCase):
    def test_a_folder_uses_itself_and_earlier_ones(self):
        for file, included in [("lib/c/unit/a.cc", "lib/c/program/ast/b.h"),
                               ("lib/c/unit/a.cc", "lib/c/unit/b.h"),
                               ("lib/engine/pass/a.h", "seacoral/model/path.h"),
                               ("plugins/symex/a.cc", "seacoral/kit/b.h"),
                               ("plugins/symex/engine/a.cc", "../b.h"),
                               ("plugins/symex/a.cc", "seacoral/model/path.h")]:
            self.assertTrue(is_allowed(file, included), (file, included))

    def test_any_other_is_refused(self):
        for file, included in [("lib/engine/pass/a.cc", "lib/c/unit/b.h"),
                               ("lib/c/unit/a.cc", "lib/c/replay/b.h"),
                               ("lib/support/a.c", "../c/runtime/b.h"),
                               ("lib/config/a.h", "seacoral/model/path.h"),
                               ("lib/unlisted/a.cc", "b.h"),
                               ("examples/cli/a.cc", "lib/support/text.h"),
                               ("plugins/symex/a.cc", "lib/support/text.h"),
                               ("plugins/symex/a.cc", "coral/b.h")]:
            self.assertFalse(is_allowed(file, included), (file, included))


if __name__ == "__main__":
    unittest.main()
