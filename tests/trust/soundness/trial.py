"""What the trials of all families share."""

import json
from collections import Counter

from project import Project


class Fault(Exception):
    """It ends a trial."""

    def __init__(self, kind, detail):
        super().__init__(detail)
        self.kind = kind


def labels_with(unit, verdict):
    return {label["id"] for label in unit["labels"] if label["verdict"] == verdict}


class Trial:
    """One program, in a folder that also serves to look into a fault."""

    def __init__(self, options, folder, flags):
        self.options = options
        self.project = Project(options.seacoral, folder)
        self.flags = [*flags, "--entrypoint", "target"]
        self.counts = Counter()
        self.faults = []  # Each has its kind, then the details.

    def must(self, kind, *command):
        ran = self.project.run(*command)
        if ran.returncode != 0:
            raise Fault(kind, f"{' '.join(command)} exits with {ran.returncode}:\n"
                              f"{ran.stdout[-2000:]}")
        return ran.stdout

    def alone(self, tool, *flags):
        """The unit's report. The caller looks for contradictions, which make the status 1."""
        report = self.project.folder / tool / "report.json"
        ran = self.project.run(str(self.project.seacoral), *self.flags, "--tools", tool,
                               "--mutants-enable=false",
                               "--output", tool, "--clean-start", "--rte-time", "0", *flags)
        if ran.returncode not in (0, 1) or not report.exists():
            raise Fault("the run stops", f"{tool} exits with {ran.returncode}:\n"
                                         f"{ran.stdout[-2000:]}")
        (unit,) = json.loads(report.read_text())["units"]
        if "failure" in unit or (ran.returncode != 0 and not unit["contradictions"]):
            raise Fault("the run stops", f"{tool} fails:\n{ran.stdout[-2000:]}")
        for run in unit["analyzers"]:
            if "failure" in run:
                self.faults.append((f"{run['analyzer']} fails", run["failure"]))
        return unit
