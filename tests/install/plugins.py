#!/usr/bin/python3
"""Plugins that are built outside the tree, and the command that tries them."""

import re
import shutil
import unittest
from pathlib import Path

from installation import BUILD, ROOT, WHOLE_BUILD_SECONDS, Installation
from project import CLANG
from workplace import Workplace

HERE = Path(__file__).resolve().parent


class Examples(Installation):
    def test_each_builds_against_an_installation_and_conforms(self) -> None:
        prefix = self.install()
        self.project.seacoral = prefix / "bin/seacoral"
        for example, name in (("c", "counter"), ("cxx", "flipper")):
            folder = self.build_example(f"plugins/{example}", f"-DCMAKE_PREFIX_PATH={prefix}")
            self.seacoral("conform", name, "--plugin-dirs", str(folder / "plugins"))
            self.seacoral("--plugin-dirs", str(folder / "plugins"), "--tools", name,
                          "--clean-start")
            self.assert_suite_is_whole()
        self.seacoral("conform", "literals", "--plugin-dirs",
                      str(prefix / "share/doc/seacoral/examples/plugins/python"))
        self.assertNotRegex(self.expect(0, "ldd", "../built/plugins/c/plugins/counter.so"),
                            r"c\+\+|protobuf|seacoral")

    def test_one_built_against_the_frozen_first_abi_loads(self) -> None:
        self.expect(0, "gcc", "-shared", "-fPIC", f"-I{HERE}/abi-1", str(HERE / "abi-1/counter.c"),
                    "-o", "counter.so")
        self.seacoral("--plugin-dirs", ".", "--tools", "counter")
        self.assert_suite_is_whole()


class Kit(Installation):
    """The others take minutes to compile again, so `make check-packages` builds those."""
    plugins = ("afl", "llm")

    def test_bundled_plugins_build_against_an_installation_alone(self) -> None:
        prefix = self.install()
        self.project.seacoral = prefix / "bin/seacoral"
        shutil.rmtree(prefix / "lib/seacoral/plugins")
        for name in self.plugins:
            folder = self.build(ROOT / "plugins" / name, name, f"-DCMAKE_PREFIX_PATH={prefix}",
                                f"-DCMAKE_C_COMPILER={CLANG}",
                                f"-DCMAKE_CXX_COMPILER={CLANG.replace('clang', 'clang++')}")
            options = ("--plugin-dirs", str(folder / "plugins"))
            state = re.search(rf"^{name} .*: (\w+)", self.seacoral("tools", *options), re.MULTILINE)
            if state[1] == "found":
                self.seacoral("conform", name, *options)

    def test_none_spells_a_name_of_the_generated_code(self) -> None:
        public = "".join(one.read_text() for one in ROOT.glob("include/seacoral/plugin/*.h"))
        generated = {name for file in ROOT.glob("lib/c/**/*.[ch]*")
                     for name in re.findall(r"\bsc_\w+", file.read_text())}
        for file in ROOT.glob("plugins/**/*.[ch]*"):
            used = set(re.findall(r"\bsc_\w+", file.read_text())) & generated
            self.assertEqual({name for name in used if name not in public}, set(), file)


class WholeKit(Kit):
    patience = WHOLE_BUILD_SECONDS
    plugins = tuple(one.parent.name for one in ROOT.glob("plugins/*/CMakeLists.txt")
                    if one.parent.name != "kit")


class Conformance(Workplace):
    def try_script(self, name: str, script: str) -> str:
        return self.seacoral("conform", name, f"--plugin-dirs={BUILD}/tests/plugins/scripted",
                             f"--{name}-script", script, status=1)

    def test_it_names_each_broken_rule(self) -> None:
        self.assertIn("FAIL prover proves soundly: it calls", self.try_script("prover", "prove:3"))
        self.assertIn("FAIL maker makes tests", self.try_script("maker", "ready"))
        said = self.try_script("maker", "crash")
        self.assertIn("FAIL maker takes seeds: it crashed", said)
        said = self.try_script("prover", "hang")
        self.assertIn("FAIL prover keeps deadlines: it hung", said)
        self.assertIn("FAIL prover stops when asked: it hung", said)
        self.assertIn("no analyzer `nobody'", self.seacoral("conform", "nobody", status=2))


class Bundled(Workplace):
    def test_all_conform(self) -> None:
        said = self.seacoral("conform")
        for name in ("libfuzzer", "afl", "symex", "coral", "prolog"):
            self.assertIn(f"ok   {name} stops when asked", said)


if __name__ == "__main__":
    unittest.main()
