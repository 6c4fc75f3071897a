#!/usr/bin/python3
"""Whole projects: compilation databases, selection, totals, reruns and what is inferred.

usage: SEACORAL=build/bin/seacoral PYTHONPATH=tests/end_to_end scenarios.py [CLASS]
"""

import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from project import CLANG, GCC, Json, Project

HERE = Path(__file__).resolve().parent
DATABASE = ("--compile-commands", "compile_commands.json")


class Scenario(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(suffix=" it's $odd")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        shutil.copytree(HERE / "firmware", self.folder, dirs_exist_ok=True)
        self.project = Project(Path(os.environ["SEACORAL"]).resolve(), self.folder)
        self.console = ""

    def generate(self, *flags: str) -> Json:
        ran = self.project.generate("--tools", "symex", "--time", "100", *flags)
        self.console = ran.stdout
        self.assertEqual(ran.returncode, 0, ran.stdout)
        report: Json = json.loads((self.project.output / "report.json").read_text())
        return report

    def names(self, report: Json) -> set[str]:
        return {unit["entrypoint"] for unit in report["units"] if unit.get("entrypoint")}

    def edit(self, file: str, old: str, new: str) -> None:
        text = (self.folder / file).read_text()
        self.assertIn(old, text)
        (self.folder / file).write_text(text.replace(old, new))


class Firmware(Scenario):
    def test_every_function_gets_a_suite(self) -> None:
        report = self.generate(*DATABASE)
        self.assertEqual(self.names(report), {
            "clamp", "positive_part", "set_speed", "per_turn", "is_even", "vendor_scale",
            "src/util.c:helper", "src/motor.c:helper"})
        self.assertIn("arm-none-eabi", report["provenance"]["target"])

        (unread,) = [unit for unit in report["units"] if "failure" in unit]
        self.assertEqual(unread["file"], "src/startup.c")
        self.assertIn("chip_that_is_not_here.h", unread["failure"])

        # Each label counts once, though three units reach clamp or is_even.
        totals = {key: sum(total.get(key, 0) for total in report["totals"])
                  for key in ("covered", "uncoverable", "unknown")}
        self.assertEqual(totals, {"covered": 15, "uncoverable": 1, "unknown": 0})
        self.assertEqual({str(file.parent.relative_to(self.project.output))
                          for file in self.project.output.glob("**/test_*.c")},
                         {"src/motor", "src/util", "include/util", "vendor/scale"})
        for target, compiler in ("check", GCC), ("findings", CLANG):
            made = self.project.make(target, compiler)
            self.assertEqual(made.returncode, 0, made.stdout)

    def test_a_total_budget_that_is_spent_skips_the_rest(self) -> None:
        ran = self.project.generate(*DATABASE, "--tools", "symex", "--total-time", "0.000001")
        self.assertIn("raise run.total-time", ran.stdout)


class Selection(Scenario):
    def test_by_file_and_glob(self) -> None:
        report = self.generate(*DATABASE, "--entrypoint", "src/util.c,per_*", "--exclude", "helper")
        self.assertEqual(self.names(report), {"clamp", "positive_part", "per_turn"})

    def test_keys_for_one_function(self) -> None:
        (self.folder / "seacoral.toml").write_text(
            '[project]\ncompile-commands = "."\nentrypoint = ["set_speed", "per_turn", "clamp"]\n'
            '[function."per_*"]\nassume = ["steps > 0"]\n'
            '[function.set_speed]\nstubs = ["clamp"]\n')
        units = {unit["entrypoint"]: unit for unit in self.generate()["units"]}
        self.assertFalse(units["per_turn"].get("findings"))
        self.assertIn("stubs stand in for clamp", units["set_speed"]["inferred"])
        self.assertNotIn("UNCOVERABLE",
                         {label["verdict"] for label in units["set_speed"]["labels"]})
        made = self.project.make("check", GCC)
        self.assertEqual(made.returncode, 0, made.stdout)


class Reruns(Scenario):
    def searched(self) -> set[str]:
        report = self.generate(*DATABASE)
        return {unit["entrypoint"] for unit in report["units"] if unit.get("analyzers")}

    def test_only_what_an_edit_can_affect_runs_again(self) -> None:
        self.assertEqual(len(self.searched()), 8)
        self.assertEqual(self.searched(), set())
        self.edit("src/util.c", "static int helper", "/* Moved. */\n\nstatic int helper")
        self.assertEqual(self.searched(), set())
        self.edit("vendor/scale.c", "value > 50", "value > 60")
        self.assertEqual(self.searched(), {"vendor_scale", "set_speed"})


class Inference(Scenario):
    def test_init_writes_it_out(self) -> None:
        shutil.copy(HERE / "cases/buffer-length.c", self.folder)
        shutil.copy(HERE / "cases/string-walk.c", self.folder)
        seacoral = str(self.project.seacoral)
        made = self.project.run(seacoral, "init", "buffer-length.c", "string-walk.c")
        self.assertEqual(made.returncode, 0)
        text = (self.folder / "seacoral.toml").read_text()
        self.assertIn('# [function."frame_check"]\n# array-size-mapping = ["buffer:length"]', text)
        self.assertIn('# treat-pointer-as-string = ["line"]', text)

        head, mark, tables = text.partition("# [function.")
        (self.folder / "seacoral.toml").write_text(head + (mark + tables).replace("# ", ""))
        checked = self.project.run(seacoral, "check")
        self.assertEqual(checked.returncode, 0, checked.stdout)
        self.assertNotIn("warning", checked.stdout)

    def test_init_names_a_file_that_does_not_compile(self) -> None:
        (self.folder / "good.c").write_text("int one(void) { return 1; }\n")
        (self.folder / "version.c").write_text("int version(void) { return MAJOR; }\n")
        made = self.project.run(str(self.project.seacoral), "init", "good.c", "version.c")
        self.assertEqual(made.returncode, 0)
        self.assertRegex(made.stdout, r"version.c does not compile: .*'MAJOR'\n.*`defines'")
        self.assertNotIn("good.c", made.stdout)


if __name__ == "__main__":
    unittest.main()
