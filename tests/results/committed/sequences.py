#!/usr/bin/python3
"""Random days in the life of a committed suite, held against a simple model of it.

After any sequence of edits and commands:
  - no test, comment or review has disappeared, unless the command lists it and was free to;
  - a planted regression fails `replay` and `make check` until it is accepted;
  - unchanged code fails neither.

usage: SEACORAL=build/bin/seacoral sequences.py [--first SEED] [--count N] [--jobs N]
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

SEACORAL = str(Path(os.environ["SEACORAL"]).resolve())
COMPILER = "ccache gcc" if shutil.which("ccache") else "gcc"

# Every result has its function's offset in it, so that a new offset is a regression.
BODIES = {
    "clamp": "int {clamp}(int x) {{ if (x > 10) return 10 + {offset}; return 1 + {offset}; }}",
    "share": "int {clamp}(int x);\nint {share}(const int *n) {{\n  if (!n) return {offset};\n"
             "  int part = 100 / *n;\n  return part + {clamp}(*n) + {offset};\n}}",
    "added": "int {added}(int x) {{ return x > 3 ? {offset} : {offset} - 1; }}",
}
CALLEES = {"clamp": [], "share": ["clamp"], "added": []}
SETTINGS = ['[pointer-handling]\nnon-null = ["n"]\n', '[function."share*"]\nstubs = ["{clamp}"]\n',
            '[function."clamp*"]\nassume = ["x < 5"]\n', '[rte]\nignore = ["invalid-shift"]\n']


@dataclass
class Function:
    name: str
    file: str
    offset: int = 0
    is_broken: bool = False  # Its results, or a callee's, differ from what its tests expect.
    has_moved: bool = False  # Its test data has not followed yet.
    is_renamed: bool = False
    has_old_suite: bool = False  # Its C suite names a file or a function that is gone.


@dataclass
class Day:
    folder: Path
    random: random.Random
    functions: dict = field(default_factory=lambda: {
        "clamp": Function("clamp", "src/limits.c"), "share": Function("share", "src/share.c")})
    setting: str = ""
    personal: list = field(default_factory=list)  # Texts that a person has put in.
    tests: set = field(default_factory=set)
    log: list = field(default_factory=list)

    def run(self, *command, timeout=200):
        self.log.append("$ " + " ".join(command))
        ran = subprocess.run(command, cwd=self.folder, stdin=subprocess.DEVNULL, text=True,
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=timeout)
        self.log.append(ran.stdout)
        return ran.returncode

    def git(self, *arguments):
        return self.run("git", "-c", "user.name=T", "-c", "user.email=t@example.invalid",
                        *arguments)

    def write_project(self):
        names = {key: function.name for key, function in self.functions.items()}
        for source in self.folder.glob("*/*.c"):
            if source.parent.name in ("src", "lib"):
                source.unlink()
        for key, function in self.functions.items():
            (self.folder / function.file).parent.mkdir(exist_ok=True)
            (self.folder / function.file).write_text(
                BODIES[key].format(offset=function.offset, **names) + "\n")
        files = json.dumps([function.file for function in self.functions.values()])
        (self.folder / "seacoral.toml").write_text(
            f'[project]\nfiles = {files}\n[run]\ntools = ["symex"]\njobs = 1\ntime = 100\n'
            f'output = "out"\n{self.setting.format(**names)}')

    def committed_text(self):
        files = [*self.folder.glob("out/test-data/**/*.toml"), *self.folder.glob("*-review.toml")]
        return "".join(file.read_text() for file in sorted(files))

    def data_file(self, key):
        """Its test data, under whatever name that has now."""
        (file,) = self.folder.glob(f"out/test-data/**/{key}*.toml")
        return file

    def check_nothing_is_lost(self, may_remove=False):
        text = self.committed_text()
        for piece in self.personal:
            assert piece in text, f"{piece!r} has disappeared"
        now = set(re.findall(r"^\[(test_\w+)\]", text, re.MULTILINE))
        for name in self.tests - now:
            assert may_remove and f"REMOVED: {name}" in self.log[-1], f"{name} has disappeared"
        self.tests = now

    # Edits

    def pick(self):
        return self.random.choice(sorted(self.functions))

    def edit_regress(self):
        key = self.pick()
        hit = [one for other, one in self.functions.items() if key in [other, *CALLEES[other]]]
        # A renamed function is known by its results, and a stub hides those of the real one.
        if any(one.is_renamed for one in hit) or (key == "clamp" and "stubs" in self.setting):
            return
        self.functions[key].offset += 1000
        for function in hit:
            function.is_broken = True

    def edit_move(self):
        function = self.functions[self.pick()]
        folder, name = function.file.split("/")
        function.file = self.random.choice([f"{'lib' if folder == 'src' else 'src'}/{name}",
                                            f"{folder}/new-{name}"])
        function.has_moved = function.has_old_suite = True

    def edit_rename(self):
        function = self.functions[self.pick()]
        if any(one.is_broken for one in self.functions.values()) or "stubs" in self.setting:
            return
        function.name += "2"
        function.has_moved = function.is_renamed = function.has_old_suite = True

    def edit_settings(self):
        self.setting = self.random.choice([*SETTINGS, ""])
        if "stubs" in self.setting and self.functions["clamp"].is_renamed:
            self.setting = ""

    def edit_comment(self, key=None):
        comment = f"# remark {len(self.personal)}"
        file = self.data_file(key or self.pick())
        lines = file.read_text().splitlines()
        index = self.random.randrange(3, len(lines))
        lines[index] = f"{lines[index]} {comment}".strip() if self.random.random() < 0.7 else (
            f"{comment}\n{lines[index]}")
        file.write_text("\n".join(lines) + "\n")
        self.personal.append(comment)

    def edit_write_test(self):
        clamp = self.functions["clamp"]
        if clamp.is_broken:
            return
        name = f"[test_mine_{len(self.personal)}]"
        with self.data_file("clamp").open("a") as file:
            file.write(f'\n{name}\ninputs = ["x = 77"]\n'
                       f'expect = ["return == {10 + clamp.offset}"]\n')
        self.personal.append(name)

    # Commands

    def part(self):
        """Some arguments that choose functions, and those functions."""
        function = self.functions[self.pick()]
        return self.random.choice([([], list(self.functions.values())),
                                   ([function.file], [function]),
                                   (["--entrypoint", function.name], [function])])

    def note_written(self, chosen, moves=False, accepts=False):
        for function in self.functions.values():
            function.has_old_suite = False
        for function in chosen:
            function.is_broken &= not accepts
            function.has_moved &= not moves
            function.is_renamed &= not moves

    def command_generate(self):
        flags, chosen = self.part()
        is_clean = self.random.random() < 0.3
        assert self.run(SEACORAL, *flags, *(["--clean-start"] if is_clean else [])) == 0
        self.check_nothing_is_lost(may_remove=is_clean)
        self.note_written(chosen, moves=True)

    def command_replay(self, part=None):
        flags, chosen = part or self.part()
        before = self.committed_text()
        status = self.run(SEACORAL, "replay", "--fail-on", "stale", *flags)
        assert status == any(one.is_broken for one in chosen), f"replay exits with {status}"
        assert self.committed_text() == before, "replay has written test data"
        self.note_written(chosen)

    def command_accept(self):
        flags, chosen = self.part()
        command = self.random.choice([["accept"], ["update", "--accept"]])
        assert self.run(SEACORAL, *command, *flags) == 0
        self.note_written(chosen, moves=True, accepts=True)

    def command_run_out_of_time(self):
        self.run(SEACORAL, "--total-time", "0.000001")

    def command_kill(self):
        try:
            self.run(SEACORAL, timeout=self.random.uniform(0.02, 0.6))
            self.note_written(self.functions.values(), moves=True)
        except subprocess.TimeoutExpired:
            self.log.append("killed")

    def command_merge(self):
        """One branch adds a function and its tests, and the other a remark."""
        if "added" in self.functions:
            return
        self.commit()
        self.git("checkout", "-q", "-b", "side")
        self.functions["added"] = Function("added", "src/added.c")
        self.write_project()
        assert self.run(SEACORAL, "src/added.c") == 0
        self.note_written([])
        self.commit()
        self.git("checkout", "-q", "main")
        self.edit_comment(self.random.choice(["clamp", "share"]))
        self.commit()
        assert self.git("merge", "-q", "side", "-m", "Merge") == 0

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "Change")

    def check_suite(self):
        status = self.run("make", "-s", "-C", "out", "check", f"CC={COMPILER}", "CFLAGS=")
        is_broken = any(one.is_broken for one in self.functions.values())
        assert (status != 0) == is_broken, f"make check exits with {status}"

    def live(self):
        for _ in range(self.random.randint(1, 2)):
            for kind, most in ("edit_", 3), ("command_", 1):
                names = [name for name in dir(self) if name.startswith(kind)]
                for name in self.random.choices(names, k=self.random.randint(1, most)):
                    self.log.append(f"--- {name}")
                    getattr(self, name)()
                    self.write_project()
                    self.check_nothing_is_lost()
        is_suite_current = not any(one.has_old_suite for one in self.functions.values())
        if is_suite_current:
            self.check_suite()
        self.command_replay(([], list(self.functions.values())))
        if not is_suite_current:
            self.check_suite()


def start(folder):
    """The first day: a generated suite with a review, committed."""
    folder.mkdir()
    day = Day(folder, random.Random(0))
    day.write_project()
    assert day.run(SEACORAL) == 0, day.log
    assert day.run(SEACORAL, "review", "share.c:4", "--reason", "Never 0",
                   "--author", "T") == 0, day.log
    day.git("init", "-q", "-b", "main")
    (folder / ".gitignore").write_text("_sc\n")
    day.commit()


def live_through(seeds):
    """Returns the number of days that go wrong. They share a folder, and so their builds."""
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        folder, first, cache = root / "work", root / "first", root / "cache"
        start(folder)
        (folder / "_sc/cache").rename(cache)
        (folder / "_sc/cache").symlink_to(cache)
        folder.rename(first)
        for seed in seeds:
            shutil.copytree(first, folder, symlinks=True)
            day = Day(folder, random.Random(seed), personal=['reason = "Never 0"'])
            try:
                day.check_nothing_is_lost()
                day.live()
            except AssertionError as failure:
                failures += 1
                print(f"FAIL seed {seed}: {failure}", *day.log, sep="\n", flush=True)
            shutil.rmtree(folder)
    return failures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--count", type=int, default=12)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    shares = [seeds[i::options.jobs] for i in range(options.jobs)]
    with ProcessPoolExecutor(options.jobs) as pool:
        failures = sum(pool.map(live_through, shares))
    print(f"{options.count - failures} sequences passed, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
