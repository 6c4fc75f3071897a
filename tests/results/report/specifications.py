#!/usr/bin/python3
"""The reports for CI, held against what their formats' specifications and readers require."""

import json
import re
import unittest
from urllib.parse import unquote
from xml.etree import ElementTree

from workplace import Workplace

SHARED = "common/a b#é.c"
DIVISION = "  return 100 / (p.x - 7); /* é 𝄞 */"
SOURCE = f"""struct point {{ int x; }};
static int zero(int n) {{ return n & 0; }}
static int (*const calls[])(int) = {{zero}};

int ratio(struct point p, unsigned char c) {{
  if (c + '{{' + '}}' < 0) return 1;
  if (calls[0](c) > 0) return 2;
  if ("ab"[c & 1] == 0) return 3;
{DIVISION}
}}
"""

# For each element: the attributes that it must have, those that it may have, and its children.
JUNIT = {
    "testsuites": ("", "name time tests failures errors", "(testsuite )*"),
    "testsuite": ("name tests failures errors", "skipped time file", "(properties |testcase )*"),
    "properties": ("", "", "(property )*"),
    "property": ("name value", "", ""),
    "testcase": ("name", "classname time", "(skipped |error |failure )?"),
    **{ending: ("", "type message", "") for ending in ("skipped", "error", "failure")},
}
RATES = "line-rate branch-rate complexity"
COBERTURA = {
    "coverage": (f"{RATES} lines-covered lines-valid branches-covered branches-valid version "
                 "timestamp", "", "(sources )?packages "),
    "sources": ("", "", "(source )*"),
    "source": ("", "", ""),
    "packages": ("", "", "(package )*"),
    "package": (f"name {RATES}", "", "classes "),
    "classes": ("", "", "(class )*"),
    "class": (f"name filename {RATES}", "", "methods lines "),
    "methods": ("", "", ""),
    "lines": ("", "", "(line )*"),
    "line": ("number hits", "branch condition-coverage", "(conditions )*"),
    "conditions": ("", "", "(condition )*"),
    "condition": ("number type coverage", "", ""),
}


class InSubfolder(Workplace):
    """The project is in `firmware`. It has a source beside it, and reaches one through a link."""

    def setUp(self):
        super().setUp()
        self.checkout = self.folder
        self.write(".git/HEAD", "ref: refs/heads/main\n")
        self.write(SHARED, SOURCE)
        self.write("vendor/real.c", "int half(int n) { return 8 / n; }\n")
        self.write("firmware/src/own.c", "int odd(unsigned n) { return n % 2 > 1 ? 1 : 0; }\n")
        self.enter("work/firmware")
        (self.folder / "link.c").symlink_to("../vendor/real.c")
        self.configure(f"../{SHARED}", "link.c", "src/own.c")
        self.seacoral("--report", "--rte-time", "0.2")


class Sarif(InSubfolder):
    def sarif(self):
        (run,) = json.loads(self.read("out/report/findings.sarif"))["runs"]
        return run

    def places(self):
        """Each result by its file and line, as a reader that knows no base finds it."""
        places = {}
        for result in self.sarif()["results"]:
            place = result["locations"][0]["physicalLocation"]
            places[unquote(place["artifactLocation"]["uri"]), place["region"]["startLine"]] = result
        return places

    def test_uris_start_at_the_root_of_the_repository(self):
        run = self.sarif()
        self.assertEqual({one["location"]["uri"] for one in run["artifacts"]},
                         {"common/a%20b%23%C3%A9.c", "vendor/real.c", "firmware/src/own.c"})
        self.assertEqual({file for file, _ in self.places()},
                         {SHARED, "vendor/real.c", "firmware/src/own.c"})
        self.assertEqual(unquote(run["originalUriBaseIds"]["SRCROOT"]["uri"]),
                         f"file://{self.checkout}/")

    def test_messages_make_no_placeholder_and_no_link(self):
        texts = {line: result["message"]["text"]
                 for (file, line), result in self.places().items() if file == SHARED}
        self.assertIn("c + '{{' + '}}' < 0", texts[6])
        self.assertIn(r"calls\[0\](c) > 0", texts[7])
        self.assertIn('"ab"[c & 1] == 0', texts[8])
        for text in texts.values():
            self.assertNotRegex(re.sub("{{|}}", "", text), "[{}]")

    def test_it_has_what_github_requires(self):
        run = self.sarif()
        rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
        self.assertLessEqual({"dead-code", "division-by-zero"}, set(rules))
        for result in run["results"]:
            for key in ("shortDescription", "fullDescription", "help"):
                self.assertTrue(0 < len(rules[result["ruleId"]][key]["text"]) <= 1024)
        self.assertEqual(run["columnKind"], "unicodeCodePoints")
        self.assertEqual(run["newlineSequences"], ["\r\n", "\r", "\n"])
        self.assertEqual(self.places()[SHARED, 9]["locations"][0]["physicalLocation"]["region"],
                         {"startLine": 9, "startColumn": 1, "endLine": 9,
                          "endColumn": len(DIVISION) + 1})

    def test_an_accepted_finding_opens_no_alert(self):
        before = self.places()
        fingerprint = before["vendor/real.c", 1]["partialFingerprints"]["seacoral/v1"]
        self.seacoral("review", fingerprint, "--reason", "Never {0}", "--author", "QA")
        self.seacoral("export", "--report")
        self.assertEqual(set(before) - set(self.places()), {("vendor/real.c", 1)})
        (accepted,) = self.sarif()["properties"]["reviewed"]
        self.assertRegex(accepted["review"].pop("date"), r"^\d{4}-\d\d-\d\d$")
        self.assertEqual(accepted["review"], {"author": "QA", "reason": "Never {0}"})


class Xml(InSubfolder):
    def valid(self, name, schema):
        root = ElementTree.parse(self.folder / "out/report" / name).getroot()
        for element in root.iter():
            required, optional, children = schema[element.tag]
            self.assertEqual(set(element.attrib) - set(optional.split()), set(required.split()))
            self.assertRegex("".join(f"{child.tag} " for child in element), f"^{children}$")
        return root

    def test_junit_has_the_file_on_the_suite(self):
        root = self.valid("junit.xml", JUNIT)
        suite = root.find("testsuite[@name='odd']")
        self.assertEqual(suite.get("file"), "src/own.c")
        self.assertIsNotNone(suite.find("testcase"))

    def test_cobertura_names_files_from_the_root_of_the_repository(self):
        root = self.valid("cobertura.xml", COBERTURA)
        self.assertEqual(root.findtext("sources/source"), str(self.checkout))
        self.assertEqual({one.get("filename") for one in root.iter("class")},
                         {SHARED, "firmware/src/own.c"})


if __name__ == "__main__":
    unittest.main()
