"""Puts SeaCoral's libraries and plugins in the package.

They come from the build in SEACORAL_BUILD_DIR, else from the checkout's. Only if there is none is
SeaCoral built.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, setup  # type: ignore[import]
from setuptools.command.build_py import build_py  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]


def finished_build() -> Path:
    named = os.environ.get("SEACORAL_BUILD_DIR")
    build = Path(named or ROOT / "build")
    if (build / "lib/libseacoral-c.so").exists():
        return build
    if named:
        sys.exit(f"SEACORAL_BUILD_DIR is {named}, which holds no finished build of SeaCoral.")
    if subprocess.run(["make", "-C", ROOT, "build", "SETUP=no"], check=False).returncode != 0:
        sys.exit("SeaCoral did not build. Its cmake/setup.sh installs the packages that it needs.")
    return build


def install(build: Path, prefix: str) -> None:
    # The CMake of a conda environment is not on the PATH.
    cache = (build / "CMakeCache.txt").read_text()
    (cmake,) = re.findall(r"^CMAKE_COMMAND:INTERNAL=(.*)", cache, re.MULTILINE)
    subprocess.run([cmake, "--install", build, "--prefix", prefix], check=True)


class BuildWithLibraries(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        target = Path(self.build_lib, "seacoral/lib")
        shutil.rmtree(target, ignore_errors=True)
        with tempfile.TemporaryDirectory() as prefix:
            install(finished_build(), prefix)
            shutil.copytree(Path(prefix, "lib/seacoral"), target / "seacoral")
            # A wheel holds no links, so each library goes in under the name that it is loaded by.
            for library in Path(prefix, "lib").glob("*.so.0"):
                shutil.copy(library, target)


class Native(Distribution):  # type: ignore[misc]
    def has_ext_modules(self) -> bool:
        return True


setup(version=re.findall(r"project\(seacoral VERSION (\S+)",
                         (ROOT / "CMakeLists.txt").read_text())[0],
      cmdclass={"build_py": BuildWithLibraries}, distclass=Native)
