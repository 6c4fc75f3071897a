"""Holds each prover against every label that fuzzing, another analyzer or a run through the inputs
covers, under several criteria. That run also compares the labelled code with the original."""

import shutil

from programs import HERE, make_program
from project import CLANG, GCC
from trial import Fault, Trial, labels_with

CRITERIA = ("branch", "branch", "branch", "DC,LIMIT", "GACC", "MCDC", "branch,RTE", "WM")


class CodeTrial(Trial):
    def __init__(self, options, folder, family, seed):
        self.program = make_program(family.upper(), seed)
        super().__init__(options, folder, ["program.c", f"-D{self.program.kind}", "--criterion",
                                           CRITERIA[seed % len(CRITERIA)], *self.program.flags])
        (folder / "program.c").write_text(self.program.text)
        shutil.copy(HERE / "every_input.c", folder)

    def run_through_inputs(self):
        include = [flag for flag in self.program.flags if flag.startswith("-I")]
        self.must("the program is not valid", CLANG, "-w", "-DRECORD", f"-D{self.program.kind}",
                  *include, "-ffp-contract=off", "-fsanitize=undefined", "-fsanitize-trap=all",
                  "every_input.c", "-lm", "-o", "record")
        clean_calls = int(self.must("the program is not valid", "./record"))
        self.counts["calls compared with the original"] = clean_calls
        self.counts["programs with no clean call to compare"] = int(clean_calls == 0)
        return self.alone("test-runner", "--test-runner-custom-tests", "every_input.c")

    def check_proofs(self):
        units = {"test-runner": self.run_through_inputs()}
        # A program of loops has had every input by now, so the fuzzer only adds to its suite.
        if not (self.options.proofs_only and self.program.kind == "LOOPS"):
            units["libfuzzer"] = self.alone("libfuzzer", f"--libfuzzer-runs={self.options.runs}",
                                            "--time", self.options.time)
        for prover in self.options.provers:
            units[prover] = self.alone(prover, "--time", self.options.time)
        for tool, unit in units.items():
            if unit["contradictions"]:
                raise Fault(f"wrong proof by {tool}", f"it refutes {unit['contradictions']}")
        covered = {tool: labels_with(unit, "COVERED") for tool, unit in units.items()}
        self.counts["labels"] = len(units["test-runner"]["labels"])
        self.counts["labels covered"] = len(set.union(*covered.values()))
        for prover in self.options.provers:
            proved = labels_with(units[prover], "UNCOVERABLE")
            self.counts[f"proofs by {prover}"] = len(proved)
            for tool, labels in covered.items():
                if proved & labels:
                    raise Fault(f"wrong proof by {prover}",
                                f"{tool} covers {sorted(proved & labels)}")

    def check_tests(self):
        self.must("the run stops", str(self.project.seacoral), "merge", "libfuzzer",
                  *self.options.provers, f"--files={self.flags[0]}", *self.flags[1:],
                  "--output", "out")
        unit = self.project.unit()
        self.counts["tests"] = len(unit["tests"])
        self.must("the suite fails", "make", "-s", "-C", "out", "check", f"CC={GCC}", "CFLAGS=-w")
        if unit["findings"]:
            self.must("the suite fails", "make", "-s", "-C", "out", "findings", f"CC={CLANG}",
                      "CFLAGS=-w")

    def run(self):
        self.check_proofs()
        if not self.options.proofs_only:
            self.check_tests()
