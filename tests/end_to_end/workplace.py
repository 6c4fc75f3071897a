"""A test case that has a scratch folder to run the command in."""

import json
import os
import tempfile
import unittest
from pathlib import Path

from project import PATIENCE_SECONDS, Json, Project

# symex ends by itself on small functions, so the results do not depend on the machine's speed.
CONFIGURATION = '''[run]
tools = ["symex"]
time = 100
output = "out"
'''


class Workplace(unittest.TestCase):
    patience = PATIENCE_SECONDS

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(suffix=self.suffix())
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name).resolve()
        self.enter("work")

    def suffix(self) -> str:
        return " it's $é"

    def enter(self, name: str) -> None:
        self.folder = self.root / name
        self.folder.mkdir(exist_ok=True)
        self.project = Project(Path(os.environ["SEACORAL"]).resolve(), self.folder)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()

    def edit(self, name: str, old: str, new: str) -> None:
        self.assertIn(old, self.read(name))
        self.write(name, self.read(name).replace(old, new))

    def configure(self, *files: str, tries_mutants: bool = False) -> None:
        """Mutants cost each function another build, so only the tests about them have any."""
        self.write("seacoral.toml", f"[mutants]\nenable = {json.dumps(tries_mutants)}\n"
                   f"[project]\nfiles = {json.dumps(files)}\n{CONFIGURATION}")

    def expect(self, status: int, *command: str) -> str:
        ran = self.project.run(*command, patience=self.patience)
        self.assertEqual(ran.returncode, status, f"{command}\n{ran.stdout}")
        return ran.stdout

    def seacoral(self, *arguments: str, status: int = 0) -> str:
        return self.expect(status, str(self.project.seacoral), *arguments)

    def report(self) -> Json:
        report: Json = json.loads(self.read("out/report.json"))
        return report
