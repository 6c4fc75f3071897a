#!/usr/bin/env python3
"""Measures branch coverage of the double-precision functions of newlib's libm/math (fdlibm).

It compares `coral` alone for 1 s, a plain libFuzzer target with value profile for 5 s, and the
default tools for 5 s. Each function's own branches count. Results are kept in the work folder, so
an interrupted run resumes. It needs Debian's newlib-source.
"""

import argparse
import ctypes
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from llvm_tools import CLANG

HERE = Path(__file__).resolve().with_suffix("")
ROOT = HERE.parent.parent
CONFIGURATIONS = ("coral", "libfuzzer", "default")
# fdlibm shifts negative numbers, and lets its words wrap, on purpose.
IGNORED_KINDS = "invalid-shift,signed-integer-overflow"
# The order of a Bessel function is the length of a loop, and a fuzzer stops at its first time-out.
GREATEST_ORDER = 10000
DEFINITION = re.compile(r"^define dso_local \S+ @(\w+)\((.*)\)", re.M)
C_TYPES = {"double": "double", "i32": "int", "ptr": "void*"}


@dataclass
class Function:
    name: str
    source: Path
    parameters: list[str]  # Their types.


@dataclass
class Unit:
    """A function with all that it needs. The entry point takes only numbers."""
    function: str
    entry: str
    parameters: list[str]
    sources: list[Path]


def run(*command: str | Path, folder: Path | None = None) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}")
    return done.stdout


class Library:
    """newlib's sources, unpacked in the work folder."""

    def __init__(self, work: Path) -> None:
        self.root = work / "newlib"
        self.host = ctypes.CDLL("libm.so.6")
        if not self.root.exists():
            self.unpack(work)
        self.flags = [f"-I{self.root / part}"
                      for part in ("libm/common", "libm/math", "libc/include")]
        sources = sorted(path for path in self.root.glob("libm/math/*.c")
                         if re.match(r"(e|er|k|s|w|wr)_", path.name))
        self.measured = {function.name: function
                         for source in sources for function in self.functions_of(source)}
        helpers = [self.root / "libm/common/s_fpclassify.c", HERE / "support.c"]
        self.homes = {name: source for source in sources + helpers
                      for name in self.names_in(source, r"^(?:define dso_local \S+ @(\w+)\(|"
                                                        r"@(\w+) = dso_local)")}

    def unpack(self, work: Path) -> None:
        archives = sorted(Path("/usr/src/newlib").glob("newlib-*.tar.xz"))
        if not archives:
            sys.exit("newlib's sources are missing: apt-get install newlib-source")
        draft = work / "unpacking"
        draft.mkdir(parents=True, exist_ok=True)
        run("tar", "-xf", archives[-1], "-C", draft, "--strip-components=2", "--wildcards",
            "*/newlib/libm/*", "*/newlib/libc/include/*")
        draft.rename(self.root)

    def assembly_of(self, source: Path) -> str:
        kept = self.root / f"{source.stem}.ll"
        if not kept.exists() or kept.stat().st_mtime < source.stat().st_mtime:
            run(CLANG, "-S", "-emit-llvm", "-w", *self.flags, source, "-o", kept)
        return kept.read_text()

    def names_in(self, source: Path, pattern: str) -> list[str]:
        return ["".join(groups) for groups in re.findall(pattern, self.assembly_of(source), re.M)]

    def functions_of(self, source: Path) -> list[Function]:
        return [Function(name, source, [C_TYPES[one.split()[0]] for one in parameters.split(",")])
                for name, parameters in DEFINITION.findall(self.assembly_of(source))]

    def closure(self, sources: list[Path]) -> list[Path]:
        """Adds the sources of what these use, but for what the host's libm has."""
        for source in sources:
            for name in self.names_in(source, r"^(?:declare .*?@(\w+)\(|@(\w+) = external)"):
                home = self.homes.get(name)
                if home is not None and home not in sources and not hasattr(self.host, name):
                    sources.append(home)
        return sources

    def unit_of(self, function: Function, folder: Path) -> Unit:
        name = function.name
        sources = self.closure([function.source])
        if name == "__kernel_rem_pio2":
            return Unit(name, "entry", ["double", "int"], [*sources, HERE / "kernel_rem_pio2.c"])
        numbers = [kind for kind in function.parameters if kind != "void*"]
        if numbers == function.parameters:
            return Unit(name, name, numbers, sources)
        # Pointers are for results, and come last.
        declared = [f"{kind} a{i}" for i, kind in enumerate(numbers)]
        arguments = [f"out[{i}]" if kind == "void*" else f"a{i}"
                     for i, kind in enumerate(function.parameters)]
        entry = folder / "entry.c"
        entry.write_text(f'#define _GNU_SOURCE\n#include "fdlibm.h"\n'
                         f'void entry({", ".join(declared)}) {{\n'
                         f'  double out[{len(arguments)}][2];\n'
                         f'  {name}({", ".join(arguments).replace("out", "(void*)out")});\n}}\n')
        return Unit(name, "entry", numbers, [*sources, entry])


def fuzz_target(unit: Unit) -> str:
    """What a person would write. Its input is SeaCoral's flat form: the arguments, unpadded."""
    fields = "".join(f" {kind} a{i};" for i, kind in enumerate(unit.parameters))
    arguments = ", ".join(f"in.a{i}" for i in range(len(unit.parameters)))
    is_bessel = unit.function.endswith(("jn", "yn"))
    guard = f" || in.a0 > {GREATEST_ORDER} || in.a0 < -{GREATEST_ORDER}" if is_bessel else ""
    return (f"#include <string.h>\n"
            f"void call({', '.join(unit.parameters)}) __asm__(\"{unit.entry}\");\n"
            f"int LLVMFuzzerTestOneInput(const unsigned char* data, size_t size) {{\n"
            f"  struct __attribute__((packed)) {{{fields} }} in = {{0}};\n"
            f"  memcpy(&in, data, size < sizeof in ? size : sizeof in);\n"
            f"  if (size < sizeof in{guard}) return -1;\n"
            f"  call({arguments});\n"
            f"  return 0;\n}}\n")


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work.resolve()
        self.library = Library(self.work)

    def fuzz(self, unit: Unit, folder: Path) -> list[str | Path]:
        """Runs libFuzzer with no SeaCoral in it. Returns the flags that replay its corpus."""
        (folder / "target.c").write_text(fuzz_target(unit))
        (folder / "corpus").mkdir()
        run(CLANG, "-c", "-O1", "target.c", folder=folder)
        run(CLANG, "-O1", "-w", "-fsanitize=fuzzer", "-ffp-contract=off", "-fwrapv", "-fno-builtin",
            *self.library.flags, *unit.sources, "target.o", "-lm", "-o", "target", folder=folder)
        size = sum(8 if kind == "double" else 4 for kind in unit.parameters)
        run(folder / "target", "corpus", "-use_value_profile=1", "-max_total_time=5",
            f"-max_len={size}", "-len_control=0", f"-seed={self.options.seed}", folder=folder)
        run(CLANG, "-shared", "-fPIC", f"-I{ROOT / 'include'}", HERE / "corpus.c", "-o",
            "corpus.so", folder=folder)
        return ["--plugin-dirs", folder, "--tools", "corpus", "--corpus-folder", folder / "corpus",
                "--time", "100"]

    def flags_for(self, configuration: str, unit: Unit, folder: Path) -> list[str | Path]:
        if configuration == "libfuzzer":
            return self.fuzz(unit, folder)
        if configuration == "default":
            return ["--time", "5"]
        if self.options.coral_runs:
            return ["--tools", "coral", "--time", "100", f"--coral-runs={self.options.coral_runs}"]
        return ["--tools", "coral", "--time", "1"]

    def measure(self, configuration: str, function: Function) -> Counter[str]:
        """Counts the function's labels by verdict."""
        runs = self.options.coral_runs if configuration == "coral" else 0
        setting = f"{configuration}{f'-{runs}-runs' if runs else ''}-seed-{self.options.seed}"
        folder = self.work / setting / function.name
        result = folder / "result.json"
        if self.options.again or not result.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            unit = self.library.unit_of(function, folder)
            (folder / "seacoral.toml").touch()
            summary = run(self.options.seacoral.resolve(), *unit.sources, *self.library.flags,
                          "--entrypoint", unit.entry, "--functions-to-cover", function.name,
                          "--ignored-globals", "_impure_ptr,state,number", "--external-libs", "m",
                          "--rte-ignore", IGNORED_KINDS, "--rte-time", "0",
                          f"--seed={self.options.seed}",
                          *self.flags_for(configuration, unit, folder), folder=folder)
            (folder / "summary.txt").write_text(summary)
            (folder / "_sc/out/report.json").rename(result)
            shutil.rmtree(folder / "_sc")
        (report,) = json.loads(result.read_text())["units"]
        for analyzer in report.get("analyzers", []):
            if "failure" in analyzer and not analyzer.get("isUnavailable"):
                print(f"{folder}: {analyzer['analyzer']}: {analyzer['failure']}", file=sys.stderr)
        if report.get("contradictions"):
            print(f"{folder}: a test contradicts a proof", file=sys.stderr)
        return Counter(label["verdict"] for label in report.get("labels", []))


def print_row(name: str, counts: Sequence[Counter[str]], with_shares: bool = False) -> None:
    labels = counts[0].total()
    cells = []
    for count in counts:
        proved = f"+{count['UNCOVERABLE']}" if count["UNCOVERABLE"] else ""
        share = 100 * (labels - count["UNKNOWN"]) / max(labels, 1)
        cells.append(f"{count['COVERED']}{proved}" + (f" ({share:.1f}%)" if with_shares else ""))
    print(f"{name:22}{labels:8}" + "".join(f"{cell:>20}" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("functions", nargs="*", help="such as __ieee754_pow; default: all")
    parser.add_argument("--only", action="append", choices=CONFIGURATIONS, help="may be repeated")
    parser.add_argument("--coral-runs", type=int, default=0, help="instead of coral's 1 s")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--again", action="store_true", help="disregard the results that are kept")
    parser.add_argument("--seacoral", type=Path, default=ROOT / "build/bin/seacoral")
    parser.add_argument("--work", type=Path, default=Path.home() / ".cache/seacoral/fdlibm")
    options = parser.parse_args()
    bench = Bench(options)
    known = bench.library.measured
    if unknown := [name for name in options.functions if name not in known]:
        parser.error(f"libm/math has no {', '.join(unknown)}; it has {', '.join(known)}")
    configurations = options.only or CONFIGURATIONS
    names = options.functions or list(known)
    print(f"{'covered+proved':22}{'branches':>8}" + "".join(f"{c:>20}" for c in configurations))
    totals: list[Counter[str]] = [Counter() for _ in configurations]
    for name in names:
        counts = [bench.measure(configuration, known[name]) for configuration in configurations]
        print_row(name, counts)
        totals = [total + count for total, count in zip(totals, counts)]
    print_row(f"{len(names)} functions", totals, with_shares=True)


if __name__ == "__main__":
    main()
