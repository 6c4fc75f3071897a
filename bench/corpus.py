#!/usr/bin/env python3
"""Runs SeaCoral with no configuration on real code, and measures the suites with llvm-cov.

The code comes from Debian's libjsmn-dev, libxxhash-dev, libstb-dev and gnulib, and is copied to the
work folder. Each part's results are kept there, so an interrupted run resumes.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import unknowns

from llvm_tools import CLANG, LLVM_COV, LLVM_PROFDATA

Json = dict[str, Any]

HERE = Path(__file__).resolve().with_suffix("")
ROOT = HERE.parent.parent
GNULIB = Path("/usr/share/gnulib/lib")
PACKAGES = "libjsmn-dev libxxhash-dev libstb-dev gnulib"
# Counters are kept in the file as they change, since a test may not write outside its folder.
COVERAGE_FLAGS = "-fprofile-instr-generate -fcoverage-mapping -mllvm -runtime-counter-relocation"


@dataclass
class Part:
    """Files that are one project."""
    sources: list[Path]
    flags: list[str] = field(default_factory=list)


def stb(name: str) -> Part:
    return Part([Path(f"/usr/include/stb/stb_{name}.h")], [f"-DSTB_{name.upper()}_IMPLEMENTATION"])


def gnulib(modules: str) -> Part:
    return Part([GNULIB / f"{module}.c" for module in modules.split()], ["-I."])


PARTS = {
    "jsmn": Part([Path("/usr/include/jsmn.h")]),
    "xxhash": Part([Path("/usr/include/xxhash.h")],
                   ["-DXXH_IMPLEMENTATION", "-DXXH_STATIC_LINKING_ONLY"]),
    **{name: stb(name) for name in
       "c_lexer divide ds hexwave perlin rect_pack sprintf image_write".split()},
    "ciphers": gnulib("arcfour arctwo crc des"),
    "digests": gnulib("md4 md5 sha1 sha256"),
    "strings": gnulib("basename-lgpl c-strcasecmp filevercmp memchr2 memcasecmp parse-duration "
                      "string-buffer xstrtol"),
    "others": gnulib("gcd i-ring mpsort"),
}


def copy_with_headers(source: Path, folder: Path) -> None:
    if not source.exists():
        sys.exit(f"{source} is missing; install {PACKAGES}")
    shutil.copy(source, folder)
    for name in re.findall(r'^#\s*include ["<](.+?)[">]', source.read_text("latin-1"), re.M):
        is_ours = source.parent == GNULIB and not Path("/usr/include", name).exists()
        if is_ours and (GNULIB / name).exists() and not (folder / name).exists():
            copy_with_headers(GNULIB / name, folder)


def lay_out(part: Part, folder: Path) -> list[str]:
    """Returns the arguments that name the part's code."""
    folder.mkdir(parents=True, exist_ok=True)
    for header in HERE.glob("*.h"):
        shutil.copy(header, folder)
    for source in part.sources:
        copy_with_headers(source, folder)
    return [*(source.name for source in part.sources), *part.flags]


def make(suite: Path, compiler: str, flags: str) -> bool:
    if shutil.which("ccache"):
        compiler = f"ccache {compiler}"
    made = subprocess.run(["make", "-s", "-C", suite, "check", f"CC={compiler}", f"CFLAGS={flags}",
                           f"-j{os.cpu_count()}"],
                          env={**os.environ, "LLVM_PROFILE_FILE": str(suite / "%c%p.profraw")},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if made.returncode != 0:
        (suite / "failure.txt").write_bytes(made.stdout)
    return made.returncode == 0


def failing_on_target(suite: Path, units: list[Json]) -> set[str]:
    """The functions that have a test which does not pass on the simulator."""
    made = subprocess.run(["make", "-s", "-C", suite, "check-target", f"-j{os.cpu_count()}"],
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    (suite / "target.txt").write_bytes(made.stdout)
    passed = set(re.findall(r"ok +(test_\w+)", made.stdout.decode(errors="replace")))
    written = {name for file in suite.glob("*/test_*.c")
               for name in re.findall(r"SC_TEST\((\w+)", file.read_text(errors="replace"))}
    return {unit["entrypoint"] for unit in units for test in unit.get("tests", [])
            if test["name"] in written - passed}


def branches_of(suite: Path, units: list[Json]) -> dict[str, bool]:
    """Whether the suite takes each side of each branch of the part's own code."""
    programs = [file for file in suite.glob("build/**/check/**/test_*") if not file.suffix]
    merged = suite / "build/merged"
    subprocess.run([LLVM_PROFDATA, "merge", "-o", merged, *suite.glob("*.profraw")],
                   check=True)
    # By name, since a source that a suite has rewritten is compiled from a copy.
    names = {unit.get("entrypoint", "").split(":")[-1] for unit in units}
    taken: dict[str, bool] = {}
    for program in programs:
        exported = subprocess.run([LLVM_COV, "export", f"-instr-profile={merged}", program],
                                  capture_output=True, check=True)
        for function in json.loads(exported.stdout)["data"][0]["functions"]:
            name = function["name"].split(":")[-1]
            if name not in names:
                continue
            for index, branch in enumerate(function["branches"]):
                for side in (0, 1):
                    key = f"{name}:{index}:{side}"
                    taken[key] = taken.get(key, False) or branch[4 + side] > 0
    return taken


def failed_builds(suite: Path) -> list[str]:
    """The last build leaves the counters of coverage."""
    builds = [("gcc", "-O0"), ("gcc", "-O2"), (CLANG, "-O2"),
              (CLANG, f"-O0 {COVERAGE_FLAGS}")]
    return [f"{compiler} {flags[:3]}" for compiler, flags in builds
            if not make(suite, compiler, flags)]


def timed(command: list[str], folder: Path) -> float:
    start = time.monotonic()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace",
                          check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed in {folder}:\n{done.stderr[-2000:]}")
    return time.monotonic() - start


def measure(part: Part, folder: Path, seacoral: list[str]) -> Json:
    shutil.rmtree(folder, ignore_errors=True)
    command = [*seacoral, *lay_out(part, folder)]
    first, again = timed(command, folder), timed(command, folder)
    output = folder / "_sc/out"
    units = json.loads((output / "report.json").read_text())["units"]
    failed = [f"{folder.name} with {build}" for build in failed_builds(output)]
    taken = branches_of(output, units)
    astray = failing_on_target(output, units) if "--target" in seacoral else set()
    tested = [len(unit.get("tests", [])) > len(unit.get("findings", []))
              and unit["entrypoint"] not in astray for unit in units]
    return {"functions": len(units),
            "passing": 0 if failed and "--target" not in seacoral else sum(tested),
            "branches": len(taken), "taken": sum(taken.values()), "first": first, "again": again,
            "failing": failed + [unit.get("entrypoint", unit.get("file"))
                                 for unit, has_tests in zip(units, tested) if not has_tests],
            "missed": [key for key, value in taken.items() if not value],
            "defects": [f"{unit['entrypoint']}: {found['kind']} at {found['file']}:{found['line']}"
                        for unit in units for found in unit.get("findings", [])
                        if found["grade"] == "DEFECT"]}


def row(name: str, results: list[Json]) -> str:
    def total(key: str) -> float:
        return float(sum(result[key] for result in results))
    return (f"{name:12} {total('functions'):9.0f} {total('passing') / total('functions'):8.1%} "
            f"{total('branches'):8.0f} {total('taken') / max(total('branches'), 1):8.1%} "
            f"{total('first'):8.1f} {total('again') / total('first'):6.1%} "
            f"{sum(len(result['defects']) for result in results):7}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)}; default: all")
    parser.add_argument("--seacoral", type=Path, default=ROOT / "build/bin/seacoral")
    parser.add_argument("--work", type=Path, default=ROOT / "build/corpus")
    parser.add_argument("--time", default="5", help="seconds for each function")
    parser.add_argument("--target", help="a suite must then pass on its simulator too")
    parser.add_argument("--again", action="store_true", help="ignore the results that are kept")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")

    print("part         functions  passing branches    taken  seconds  rerun defects")
    results = []
    reports = []
    for name in arguments.parts or PARTS:
        kept = arguments.work.resolve() / (arguments.target or "") / f"{name}.json"
        if arguments.again or not kept.exists():
            command = [str(arguments.seacoral.resolve()), "--time", arguments.time,
                       *(["--target", arguments.target] if arguments.target else [])]
            kept.parent.mkdir(parents=True, exist_ok=True)
            figures = measure(PARTS[name], kept.with_suffix(""), command)
            kept.write_text(json.dumps(figures, indent=1))
        results.append(json.loads(kept.read_text()))
        reports.append(json.loads((kept.with_suffix("") / "_sc/out/report.json").read_text()))
        print(row(name, results[-1:]), flush=True)
    print(row("all", results))
    print("No passing suite:", ", ".join(name for result in results for name in result["failing"]))
    unknowns.print_table(reports)


if __name__ == "__main__":
    main()
