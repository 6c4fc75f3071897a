#!/usr/bin/python3
"""Analyzers that are programs, in Python or any other language."""

import json
import unittest

import seacoral
from installation import ROOT
from workplace import Workplace

CLASS = """from seacoral_analyzer import *
class Mine(Analyzer):
    name = "{name}"
    proves = True
    def run(self, host):
        print("noise")
        {body}
Mine().serve()
"""


class Programs(Workplace):
    def setUp(self):
        super().setUp()
        self.write("drive.c", (ROOT / "tests/install/cases/drive.c").read_text())
        self.configure("drive.c")

    def script(self, name, body, description=None):
        self.write(f"mine/{name}.analyzer",
                   f"#!/bin/sh\necho '{json.dumps({'name': name} | (description or {}))}'\n"
                   f"read -r job || exit 0\n{body}\n")
        (self.folder / f"mine/{name}.analyzer").chmod(0o755)

    def config(self, *tools):
        return seacoral.Config({"run.plugin-dirs": [self.folder / "mine"], "run.tools": tools,
                                "run.strategy": "parallel"}, self.folder / "seacoral.toml")

    def test_a_script_gets_the_job_and_a_reply_to_each_line(self):
        self.script("lines", """printf '%s' "$job" > "$(dirname "$0")/job"
            for test in '{"config": {"mode": "FAST"}}' '{"nmae": 1}'; do
              echo "{\\"test\\": $test}"; read -r reply; echo "$reply" >> "$(dirname "$0")/replies"
            done; echo '{"explain": "it is shy"}'""",
                    {"options": [{"name": "depth", "default": 2, "help": "How deep."}]})
        report = seacoral.Campaign(self.config("lines").updated({"lines.depth": 5})).run()
        self.assertEqual(report.coverage["branch"].covered, 2)
        self.assertIn("it is shy", report.units[0].labels[0].reason)
        job = json.loads(self.read("mine/job"))
        self.assertEqual(job["options"], {"depth": 5})
        places = {one["name"]: job["types"][one["type"]] for one in job["places"]}
        self.assertEqual(places["config->mode"]["enumerators"], {"SLOW": 0, "FAST": 77})
        self.assertTrue(places["name"]["is_string"])
        self.assertIn("config->limits.flags", places)
        self.assertTrue(job["functions"][0]["text"].startswith("int drive("))
        first, second = map(json.loads, self.read("mine/replies").splitlines())
        self.assertNotIn("error", first)
        self.assertIn("did you mean `name'", second["error"])

    def test_a_field_says_how_each_ended(self):
        self.script("fine", "")
        self.script("crasher", "kill -SEGV $$")
        self.script("babbler", "echo hello")
        self.script("absent", "", {"unavailable": "install it"})
        self.write("mine/raiser.analyzer.py", CLASS.format(name="raiser", body="1 / 0"))
        self.write("mine/broken.analyzer.py", "this is no Python")
        states = {tool.name: tool.state for tool in self.config().tools()}
        self.assertEqual([states[name] for name in ("fine", "absent", "broken", "llm")],
                         ["READY", "NOT_INSTALLED", "NOT_LOADED", "OFF"])
        (unit,) = seacoral.Campaign(self.config()).run().units
        runs = {run.analyzer: run for run in unit.analyzers}
        self.assertEqual(
            [runs[name].ending for name in ("fine", "crasher", "babbler", "raiser", "absent")],
            ["FINISHED", "CRASHED", "FAILED", "FAILED", "NOT_INSTALLED"])
        self.assertRegex(runs["raiser"].failure, "ZeroDivisionError.*raiser.analyzer.py:7")
        self.assertIn("`hello'", runs["babbler"].failure)

    def test_a_class_offers_values_of_each_kind_and_proves(self):
        self.write("drive.c", "int f(double x, const char *s, const short *p) {\n"
                   "  if (x != x && s[0] == '\\377' && p[2] == 7) return 1;\n"
                   "  return x < 0 && x > 0 ? 2 : 0;\n}\n")
        self.write("mine/mine.analyzer.py", CLASS.format(name="mine", body=(
            "host.offer({'x': float('nan'), 's': b'\\xff', 'p': [0, 0, 7]}); "
            "[host.prove(one.id) for one in host.open_labels() if one.predicate == 'x > 0']")))
        coverage = seacoral.Campaign(self.config("mine")).run().coverage["branch"]
        self.assertEqual((coverage.covered, coverage.uncoverable), (3, 1))

    def test_the_example_reaches_fields_and_strings(self):
        self.seacoral("--plugin-dirs", str(ROOT / "examples/plugins/python"), "--tools", "literals")
        self.assertEqual(self.report()["totals"][0]["unknown"], 0)


if __name__ == "__main__":
    unittest.main()
