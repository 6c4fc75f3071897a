#!/usr/bin/python3
"""Each way to get SeaCoral generates tests for a C file, in an empty folder outside the checkout.

CTest runs Debian, Installed and Wheel. FetchContent and PipFromGit each build the last commit anew,
so they are run by hand: `make check-packages`.
"""

import os
import re
import unittest

from installation import BUILD, ROOT, SOURCE, Installation
from project import CLANG

ALONE = ("env", "-u", "PYTHONPATH", "-u", "SEACORAL_LIBRARY")


class Debian(Installation):
    def test_the_command_works_and_what_it_needs_is_declared(self) -> None:
        self.expect(0, "cpack", "--config", str(BUILD / "CPackConfig.cmake"), "-B", "../deb")
        (package,) = self.root.glob("deb/seacoral_*.deb")
        needs = self.expect(0, "dpkg-deb", "--field", str(package), "Depends")
        for name in (CLANG, "libclang-rt-", "libclang-cpp", "libz3", "libprotobuf"):
            self.assertIn(name, needs)
        self.expect(0, "dpkg-deb", "--extract", str(package), "../root")
        self.expect(0, str(self.root / "root/usr/bin/seacoral"))
        self.assert_suite_is_whole()


class Installed(Installation):
    def test_a_tool_found_with_cmake_gates_a_change(self) -> None:
        prefix = self.install()
        gate = str(self.build_example("qa-gate", f"-DCMAKE_PREFIX_PATH={prefix}") / "qa-gate")
        self.assertIn("may go in", self.expect(0, gate, "seacoral.toml"))
        self.assert_suite_is_whole()
        self.write("before.json", self.read("out/report.json"))
        self.write("sign.c", "int share(unsigned n) { return n > 10 ? 0 : 10 / n; }\n" + SOURCE)
        self.assertIn("1. sign.c:1: new defect: division-by-zero\nThe change is refused",
                      self.expect(1, gate, "seacoral.toml", "before.json"))

    def test_pkg_config_serves_c_and_cxx(self) -> None:
        prefix = self.install()
        for compiler, package, source in (
                ("gcc -std=c99", "seacoral-c", "tests/install/cases/host.c"),
                ("g++ -std=c++20", "seacoral", "examples/qa-gate/main.cc")):
            flags = self.expect(0, "pkg-config", f"--with-path={prefix}/lib/pkgconfig", "--cflags",
                                "--libs", package)
            self.expect(0, *compiler.split(), str(ROOT / source), *flags.split(),
                        f"-Wl,-rpath,{prefix}/lib", "-o", package)
        self.assertRegex(self.expect(0, "./seacoral-c"),
                         r"error 3: .*run\.time.*\nerror 3: seacoral_config_load .*NULL\n4 covered")
        self.assert_suite_is_whole()
        self.expect(0, "./seacoral", "seacoral.toml")

    def test_only_what_is_public_shows(self) -> None:
        prefix = self.install()
        headers = "".join(one.read_text() for one in prefix.glob("include/seacoral/*.h"))
        functions = "|".join(re.findall(r"^\w.* (\w+)\(", headers, re.MULTILINE))
        public = rf"seacoral::((Campaign|Config|Coverage|Gates)::(?!Impl)|({functions})[\[(])"
        for library, pattern in (("libseacoral.so.0", public), ("libseacoral-c.so.0", "seacoral_")):
            names = self.expect(0, "nm", "-DCj", "--defined-only", str(prefix / "lib" / library))
            self.assertGreater(len(names.splitlines()), 20)
            self.assertEqual([one for one in names.splitlines() if not re.match(pattern, one)], [])
        for header in prefix.glob("include/**/*.h"):
            self.assertNotRegex(header.read_text(), r'#include [<"](clang|llvm|z3|lib/)')
        for binary in [prefix / "bin/seacoral", *prefix.glob("lib/**/*.so")]:
            self.assertNotIn(str(BUILD), self.expect(0, "ldd", str(binary)))

    def test_the_manual_page_completion_and_reference(self) -> None:
        prefix = self.install()
        self.assertIn(".TP\n\\fB\\-\\-symex\\-timeout",
                      (prefix / "share/man/man1/seacoral.1").read_text())
        script = '. "$0/share/bash-completion/completions/seacoral"; COMP_WORDS=(seacoral "$1"); ' \
                 'COMP_CWORD=1; _seacoral "$0/bin/seacoral" "$1" seacoral; echo "${COMPREPLY[@]}"'
        self.assertEqual(self.expect(0, "bash", "-c", script, str(prefix), "--entr"),
                         "--entrypoint\n")
        self.assertEqual(self.expect(0, "bash", "-c", script, str(prefix), "re"), "replay review\n")
        self.expect(0, "env", "-C", str(ROOT), f"REFERENCE_DIR={self.folder}", "doxygen",
                    "docs/Doxyfile")
        pages = "".join(page.read_text() for page in self.folder.glob("html/*.html")
                        if "source" not in page.name)
        for words in ("Makes the current call", "Sets a list from items", "Searches in shards"):
            self.assertTrue(words in pages, words)


class Python(Installation):
    def pip(self, *arguments: str) -> None:
        if not (self.root / "venv").exists():
            self.expect(0, "/usr/bin/python3", "-m", "venv", "--system-site-packages", "../venv")
        self.expect(0, *ALONE, "../venv/bin/pip", *arguments, "--no-index", "--no-build-isolation")

    def generate(self) -> None:
        self.expect(0, *ALONE, "../venv/bin/python", "-c",
                    "from seacoral import *; Campaign(Config(file='seacoral.toml')).run()")
        self.assert_suite_is_whole()


class Wheel(Python):
    def test_it_holds_all_that_it_needs(self) -> None:
        # setuptools writes beside the sources.
        self.expect(0, "cp", "--parents", "-rt", str(self.root), str(ROOT / "bindings/python"),
                    str(ROOT / "CMakeLists.txt"))
        os.environ["SEACORAL_BUILD_DIR"] = str(BUILD)
        self.pip("wheel", f"{self.root}{ROOT}/bindings/python", "--wheel-dir", "..")
        del os.environ["SEACORAL_BUILD_DIR"]
        self.pip("install", str(next(self.root.glob("seacoral-*.whl"))))
        self.generate()
        self.assertTrue(any(self.root.glob("venv/**/seacoral/py.typed")))


class PipFromGit(Python):
    def test_it_builds_from_a_url(self) -> None:
        self.pip("install", f"git+file://{ROOT}#subdirectory=bindings/python")
        self.generate()


class FetchContent(Installation):
    def test_it_builds_from_a_url(self) -> None:
        built = self.build_example("qa-gate", f"-DSEACORAL_GIT=file://{ROOT}")
        self.expect(0, str(built / "qa-gate"), "seacoral.toml")
        self.assert_suite_is_whole()


if __name__ == "__main__":
    unittest.main()
