"""The names of LLVM's programs, in the version that SeaCoral is built with."""

import os
from pathlib import Path

VERSION = (os.environ.get("CLANG_VERSION")
           or (Path(__file__).resolve().parents[1] / "cmake/clang-version").read_text().strip())
CLANG = f"clang-{VERSION}"
LLVM_COV = f"llvm-cov-{VERSION}"
LLVM_PROFDATA = f"llvm-profdata-{VERSION}"
