#!/usr/bin/python3
"""Set-up takes the route that the machine allows, and a build of the main job alone works."""

import shutil
import unittest

from installation import ROOT, Installation
from project import CLANG, CLANG_VERSION

MOCKS = {
    "id": 'echo "$USER_ID"',
    "dpkg-query": 'case " $MISSING " in *" $4 "*) ;; *) echo installed ;; esac',
    "apt-get": """case "$*" in
      *--simulate*) [ -z "$UNKNOWN" ] || { echo "E: Unable to locate package $UNKNOWN"; exit 1; } ;;
      *install*) echo "apt-get $*" >>installed ;;
    esac""",
    "micromamba": 'echo "micromamba $*" >>installed; mkdir -p "$4/conda-meta"',
}


class SetUp(Installation):
    def setUp(self) -> None:
        super().setUp()
        # The PATH has only these, so that nothing can really be installed.
        for name, script in MOCKS.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n")
            (self.folder / "bin" / name).chmod(0o755)
        for name in ("dirname", "echo", "env", "grep", "mkdir", "sed", "uname", "xargs"):
            (self.folder / "bin" / name).symlink_to(str(shutil.which(name)))

    def set_up(self, *settings: str, status: int = 0) -> str:
        self.write("installed", "")
        return self.expect(status, "env", "-i", f"HOME={self.folder}", f"PATH={self.folder}/bin",
                           f"CLANG_VERSION={CLANG_VERSION}", "USER_ID=0", *settings,
                           str(ROOT / "cmake/setup.sh"))

    def test_a_complete_machine_is_left_alone(self) -> None:
        self.assertEqual((self.set_up(), self.read("installed")), ("", ""))

    def test_apt_is_asked_only_for_what_the_main_job_lacks(self) -> None:
        self.set_up("MISSING=ccache chromium doxygen csmith frama-c-base swi-prolog-nox")
        self.assertRegex(self.read("installed"), r"\Aapt-get .*Use-Pty=0 ccache\n\Z")

    def test_conda_serves_a_user_who_is_not_root(self) -> None:
        self.assertIn("needs root or sudo", self.set_up("MISSING=ccache", "USER_ID=1000"))
        self.assertRegex(self.read("installed"),
                         r"\Amicromamba create .* --override-channels --channel conda-forge .*\n\Z")

    def test_conda_serves_a_system_that_lacks_a_package(self) -> None:
        printed = self.set_up(f"MISSING={CLANG}", f"UNKNOWN={CLANG}")
        self.assertIn(f"locate package {CLANG}", printed)
        self.assertRegex(self.read("installed"), r"\Amicromamba create .*\n\Z")

    def test_the_environment_is_made_once_and_then_kept_to(self) -> None:
        self.set_up("SETUP=conda")
        self.assertIn("micromamba create", self.read("installed"))
        self.assertEqual((self.set_up("MISSING=ccache"), self.read("installed")), ("", ""))

    def test_one_setting_chooses_the_version_of_clang(self) -> None:
        self.set_up("SETUP=conda", "CLANG_VERSION=77")
        self.assertRegex(self.read("installed"), r"seacoral/clang-77 .* clangdev=77 ")

    def test_a_failure_of_conda_shows_its_cause(self) -> None:
        self.write("bin/micromamba", """#!/bin/sh
            case "$*" in *--quiet*) ;; *) echo "Download error" >&2 ;; esac; exit 1""")
        self.assertIn("Download error", self.set_up("SETUP=conda", status=1))

    def test_with_no_route_it_says_what_to_get(self) -> None:
        (self.folder / "bin/micromamba").unlink()
        self.assertRegex(self.set_up("MISSING=ccache", "USER_ID=1000", status=1),
                         rf"(?s)Get micromamba.*SETUP=no.* {CLANG} ")


class WithoutExtras(Installation):
    def setUp(self) -> None:
        super().setUp()
        prefix = self.install()
        for name in ("cbmc", "klee", "luncov", "prolog"):
            (plugin,) = prefix.glob(f"lib/seacoral/plugins/*{name}.so")
            plugin.unlink()
        self.project.seacoral = prefix / "bin/seacoral"

    def test_the_list_of_tools_has_the_command_that_adds_them(self) -> None:
        self.assertRegex(self.seacoral("tools"), r"cbmc .*: unavailable\n.*`make extras`")

    def test_a_configuration_of_a_whole_build_still_serves(self) -> None:
        self.write("seacoral.toml", self.read("seacoral.toml") + "[cbmc]\nunwind = 3\n")
        self.seacoral()
        self.assert_suite_is_whole()

    def test_asking_for_one_gives_the_command_too(self) -> None:
        self.assertIn("`make extras`", self.seacoral("--tools", "cbmc", status=2))
        self.write("rules.pl", "even(0).\n")
        self.assertIn("`make extras`", self.seacoral("rules.pl", "--tools", "prolog", status=2))


if __name__ == "__main__":
    unittest.main()
