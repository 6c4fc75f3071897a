#!/usr/bin/python3
"""Each way to get SeaCoral generates tests for a C file, in an empty folder outside the checkout.

CTest runs Debian, Installed and Wheel. FetchContent and PipFromGit each build the last commit anew,
so they are run by hand: `make check-packages`.
"""

import re
import unittest
from pathlib import Path

from installation import BUILD, ROOT, SOURCE, WHOLE_BUILD_SECONDS, Installation
from project import CLANG

MANUAL = "share/doc/seacoral"
ALONE = ("env", "-u", "PYTHONPATH", "-u", "SEACORAL_LIBRARY")


def prose_of(page: Path) -> str:
    return re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)


def anchors_of(page: Path) -> list[str]:
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)]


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
        gate = str(self.build_example("qa-gate", f"-DCMAKE_PREFIX_PATH={prefix}",
                                      top=prefix / MANUAL) / "qa-gate")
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
            # That part of the kit is for plugins that read LLVM IR, and they ask for it by name.
            private = "clang|z3|lib/" if header.match("kit/ir/*") else "clang|llvm|z3|lib/"
            self.assertNotRegex(header.read_text(), f'#include [<"]({private})')
        for binary in [prefix / "bin/seacoral", *prefix.glob("lib/**/*.so")]:
            self.assertNotIn(str(BUILD), self.expect(0, "ldd", str(binary)))

    def test_the_example_of_the_readme_is_true(self) -> None:
        manual = self.install() / MANUAL
        source, test, finding = re.findall(r"```(?:c|text)\n(.*?)```",
                                           (manual / "README.md").read_text(), re.DOTALL)
        self.assertEqual(source, (manual / "examples/samples/frame/frame.c").read_text())
        self.write("frame.c", source)
        self.configure("frame.c", tries_mutants=True)
        summary = self.seacoral()
        self.assertIn("cov: 8 (100.0%)", summary)
        self.assertIn(finding.splitlines()[1], summary)
        self.assertIn(finding.partition(" (test")[0], summary)
        self.assertIn(test.splitlines()[0], self.read("out/frame/test_frame.c"))

    def test_each_link_of_the_manual_leads_somewhere(self) -> None:
        manual = self.install() / MANUAL
        links = [(page, *link.partition("#")[::2]) for page in manual.glob("**/*.md")
                 for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))]
        self.assertGreater(len(links), 100)
        for page, path, anchor in links:
            with self.subTest(page=page.name, path=path, anchor=anchor):
                target = page.parent / (path or page.name)
                self.assertTrue(target.exists())
                if anchor:
                    self.assertIn(anchor, anchors_of(target))
        listed = {path for page, path, _ in links if page == manual / "README.md"}
        self.assertLessEqual({f"docs/{page.name}" for page in ROOT.glob("docs/*.md")}, listed)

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
        # The copy has no sources to build, only a build.
        Path(f"{self.root}{ROOT}/build").symlink_to(BUILD)
        self.pip("wheel", f"{self.root}{ROOT}/bindings/python", "--wheel-dir", "..")
        self.pip("install", str(next(self.root.glob("seacoral-*.whl"))))
        self.generate()
        self.assertTrue(any(self.root.glob("venv/**/seacoral/py.typed")))


class PipFromGit(Python):
    patience = WHOLE_BUILD_SECONDS

    def test_it_builds_from_a_url(self) -> None:
        self.pip("install", f"git+file://{ROOT}#subdirectory=bindings/python")
        self.generate()


class FetchContent(Installation):
    patience = WHOLE_BUILD_SECONDS

    def test_it_builds_from_a_url(self) -> None:
        built = self.build_example("qa-gate", f"-DSEACORAL_GIT=file://{ROOT}")
        self.expect(0, str(built / "qa-gate"), "seacoral.toml")
        self.assert_suite_is_whole()


if __name__ == "__main__":
    unittest.main()
