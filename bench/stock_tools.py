"""Runs libFuzzer, KLEE and CBMC on a unit through a harness that is tailored to it.

The harnesses, in stock_tools/, are model-written. Each tool has one core, and its build does not
count. Its inputs that end cleanly under the sanitizers become one of the user's own tests, so
SeaCoral counts the same labels for it as for itself, with what a harness meets while it sets up.
"""

import json
import shutil
import struct
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from llvm_tools import CLANG

HERE = Path(__file__).resolve().with_suffix("")
SANITIZED = [CLANG, "-w", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
             "-fno-sanitize=nonnull-attribute,object-size", "-fuse-ld=lld"]
QUIET = {"ASAN_OPTIONS": "symbolize=0:detect_leaks=0:allocator_may_return_null=1"}
KLEE_COMPILER = "clang-16"
CBMC = shutil.which("cbmc") or str(Path.home() / ".local/share/seacoral/bin/cbmc")
CBMC_BYTES = 64

# Each input runs in a fork, and those that end cleanly are printed.
REPLAY = """
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
static const struct { const char *bytes; size_t size; } inputs[] = {%s};
int main(void) {
  for (int i = 1; i < sizeof inputs / sizeof *inputs; i++) {
    int status;
    if (fork() == 0) {
      alarm(2);
      _exit(LLVMFuzzerTestOneInput((const unsigned char *)inputs[i].bytes, inputs[i].size));
    }
    wait(&status);
    if (status == 0) dprintf(1, "%%d\\n", i - 1);
  }
  return 0;
}
"""


@dataclass
class Search:
    folder: Path  # Has harness.c.
    flags: list[str]
    seconds: float
    seed: int

    def build(self, command: list[str]) -> None:
        subprocess.run([*command, *self.flags], cwd=self.folder, check=True)

    def run(self, command: list[str], seconds: float) -> bytes | None:
        """What it prints, unless its time runs out."""
        try:
            return subprocess.run(command, cwd=self.folder, capture_output=True, timeout=seconds,
                                  env={"PATH": "/usr/bin:/bin", **QUIET}, check=False).stdout
        except subprocess.TimeoutExpired:
            return None


def fuzz(search: Search) -> list[bytes]:
    """It starts again from its corpus after each fault. Optimization would merge branches."""
    search.build([*SANITIZED, "-fsanitize=fuzzer", "harness.c", "-lm", "-o", "fuzzer"])
    corpus = search.folder / "corpus"
    corpus.mkdir()
    end = time.monotonic() + search.seconds
    starts = 0
    while (left := end - time.monotonic()) > 0:
        starts += 1
        search.run(["./fuzzer", "corpus", f"-seed={1000 * search.seed + starts}", "-timeout=1",
                    "-len_control=10", "-verbosity=0", "-print_funcs=0"], left)
    return [file.read_bytes() for file in corpus.iterdir()]


def read_ktest(data: bytes) -> bytes:
    """The values of all its objects."""
    position = len("KTEST") + 4

    def number() -> int:
        nonlocal position
        position += 4
        return int(struct.unpack_from(">I", data, position - 4)[0])

    def block() -> bytes:
        nonlocal position
        size = number()
        position += size
        return data[position - size:position]

    for _argument in range(number()):
        block()
    position += 8
    return b"".join((block(), block())[1] for _object in range(number()))


def execute(search: Search) -> list[bytes]:
    search.build([KLEE_COMPILER, "-w", "-c", "-emit-llvm", "-O0", "-Xclang", "-disable-O0-optnone",
                  "-g", "-DIN_KLEE", "harness.c"])
    limit = f"{round(1000 * search.seconds)}ms"
    subprocess.run(["timeout", "-sKILL", str(3 * search.seconds), "klee", "--output-dir=klee",
                    "--libc=klee", "--external-calls=all", "--only-output-states-covering-new",
                    f"--max-time={limit}", "--max-solver-time=1s",
                    f"--rng-initial-seed={search.seed}", "harness.bc"],
                   cwd=search.folder, capture_output=True, check=False)
    return [read_ktest(data) for file in search.folder.glob("klee/*.ktest")
            if (data := file.read_bytes())]


def check(search: Search) -> list[bytes]:
    """It unwinds loops ever further. An unreached goal is no proof, as the harness has bounds."""
    end = time.monotonic() + search.seconds
    inputs = []
    unwinding = 2
    while (left := end - time.monotonic()) > 0 and unwinding <= 512:
        output = search.run([CBMC, "harness.c", "-DIN_CBMC", f"-DCBMC_BYTES={CBMC_BYTES}",
                             *search.flags, "--cover", "branch",
                             "--unwind", str(unwinding), "--no-standard-checks",
                             "--show-test-suite", "--json-ui"], left)
        unwinding = unwinding * 3 // 2
        for message in json.loads(output or "[]"):
            for test in message.get("tests", []):
                (member,) = test["inputs"][0]["value"]["members"]
                inputs.append(bytes(int(element["value"]["binary"], 2)
                                    for element in member["value"]["elements"]))
    return inputs


TOOLS: dict[str, Callable[[Search], list[bytes]]] = {
    "stock-libfuzzer": fuzz, "stock-klee": execute, "stock-cbmc": check}


def write_test(folder: Path, inputs: list[bytes]) -> None:
    def literal(data: bytes) -> str:
        return "".join(f"\\{byte:03o}" for byte in data)

    # C has no empty array, so the first row is never run.
    rows = (f'{{"{literal(one)}", {len(one)}}}' for one in [b"", *inputs])
    (folder / "own_test.c").write_text('#include "harness.c"\n' + REPLAY % ",\n".join(rows))


def make_own_test(tool: str, part: str, function: str, search: Search) -> Path:
    """Returns a test that passes, and makes the calls that the tool has found."""
    folder = search.folder
    (folder / "harness.c").write_text(
        ("#define FOR_FUZZER\n" if TOOLS[tool] is fuzz else "")
        + f"#define HARNESS drive_{function}\n"
        + "".join(f'#include "{HERE / name}"\n'
                  for name in ("draw.h", f"{Path(part).stem}.c", "entry.h")))
    inputs = TOOLS[tool](search)
    write_test(folder, inputs)
    search.build([*SANITIZED, "own_test.c", "-lm", "-o", "replay"])
    clean = (search.run(["./replay"], 600) or b"").split()
    write_test(folder, [inputs[int(index)] for index in clean])
    return folder / "own_test.c"
