#!/usr/bin/python3
"""The reports, read by a real browser, by XML and JSON parsers, and by genhtml."""

import hashlib
import json
import re
import shutil
import unittest
from urllib.parse import unquote
from xml.etree import ElementTree

from browser import Browsing
from project import CLANG, LLVM_COV, LLVM_PROFDATA
from selenium.webdriver.common.keys import Keys
from workplace import Workplace

FILE = "s r'c/<b>$é&.c"
HOSTILE = "</script><img src=x onerror=document.title=1>]]>*/<!--"
SOURCE = f"""#include <string.h>
#include <unistd.h>
#define IS_SMALL(n) ((n) >= 0 && (n) < 10)

static int digit(int n) {{ return IS_SMALL(n) ? n : 0; }}

int greet(const char *text, int n) {{
  if (text != NULL && text[0] == "{HOSTILE}"[0])
    return 1;
  if (digit(n) > 20)
    return 2;
  return 100 / n;
}}

int pages(int n) {{
  if (getpagesize() == 3)
    return 0;
  if (getpagesize() == 5)
    return 0;
  switch (digit(n)) {{
    case 1: return 4;
    default: return 5;
  }}
}}
"""


class Reported(Workplace):
    TRIES_MUTANTS = False

    def setUp(self) -> None:
        super().setUp()
        self.write(FILE, SOURCE)
        self.configure(FILE, tries_mutants=self.TRIES_MUTANTS)
        self.flags = ["--criterion", "branch,MCDC", "-DREMARK=--\x01"]
        self.seacoral(*self.flags)
        (label,) = {label["fingerprint"] for unit in self.report()["units"]
                    for label in unit["labels"]
                    if label["predicate"] == "getpagesize() == 3"
                    and label["criterion"] == "branch"}
        self.seacoral("review", label, "--reason", HOSTILE, "--author", "QA", *self.flags)
        self.seacoral("export", "--report", *self.flags)
        self.hash = hashlib.sha256(SOURCE.encode()).hexdigest()


class Browser(Browsing, Reported):
    TRIES_MUTANTS = True

    def setUp(self) -> None:
        super().setUp()
        self.start_browser()
        self.visit()

    def test_from_the_overview_to_a_label_to_its_test(self) -> None:
        self.shows(FILE, "tr.file")
        self.click("greet")
        self.shows(HOSTILE, ".line .text")
        self.click("text != NULL", "a.covered")
        name = self.shows("test_greet_", "aside a").text
        self.click(name, "aside a")
        self.shows(name, "h1")
        self.shows(f"SC_TEST({name})", "pre")
        self.browser.back()
        self.click("(MCDC) text != NULL", "a.covered")
        self.shows("Independence pair", "aside")

        self.click("Findings")
        self.assertIn("defect", self.shows("", "section h2").text)
        self.click("reproducer", "summary")
        self.assertTrue(self.shows("Triggers division-by-zero", "pre").is_displayed())
        self.click("Mutants")
        self.shows("Mutants", "h1")
        self.shows("- if (getpagesize() == 5)", "pre")
        self.click("Analyzers")
        self.shows("symex: ", "svg text")
        self.click("Provenance")
        self.shows(self.hash)

    def test_the_keyboard_reaches_proofs_justifications_and_open_labels(self) -> None:
        self.press("/")
        self.press("page")
        self.assertNotIn("greet", "".join(self.texts("tr.function")))
        self.shows("pages", "tr.function a").send_keys(Keys.ENTER)
        self.shows("int pages(int n)", ".here")
        seen = ""
        for _ in range(8):
            self.press("n")
            seen += self.shows("", "aside").get_attribute("textContent")
        for text in (f"Justified by QA: {HOSTILE}", "Why it is unknown", "What to try",
                     FILE + ":16"):
            self.assertIn(text, seen)
        self.click("digit(n) > 20", "a.uncoverable")
        self.shows("It assumes", "aside")


class Formats(Reported):
    def test_sarif(self) -> None:
        (run,) = json.loads(self.read("out/report/findings.sarif"))["runs"]
        results = {result["ruleId"]: result for result in run["results"]}
        self.assertEqual(set(results), {rule["id"] for rule in run["tool"]["driver"]["rules"]})
        self.assertEqual(results["division-by-zero"]["level"], "error")
        place = results["dead-code"]["locations"][0]["physicalLocation"]
        self.assertEqual((unquote(place["artifactLocation"]["uri"]), place["region"]["startLine"]),
                         (FILE, 10))
        (justified,) = run["properties"]["reviewed"]
        self.assertRegex(justified["review"].pop("date"), r"^\d{4}-\d\d-\d\d$")
        self.assertEqual(justified["review"], {"author": "QA", "reason": HOSTILE})
        self.assertIn({"sha-256": self.hash}, [one["hashes"] for one in run["artifacts"]])
        self.assertIn("pointer 8", run["properties"]["dataModel"])

    def test_junit(self) -> None:
        self.edit(FILE, "return 4;", "return 40;")
        self.seacoral("replay", "--report", *self.flags, status=1)
        root = ElementTree.parse(self.folder / "out/report/junit.xml").getroot()
        failures = {one.get("type") for one in root.iter("failure")}
        self.assertEqual(failures, {"changed", "division-by-zero"})
        self.assertEqual(int(root.attrib["tests"]),
                         sum(len(unit["tests"]) for unit in self.report()["units"]))
        properties = {one.get("name"): one.attrib["value"] for one in root.iter("property")}
        self.assertEqual(properties[f"flags:{FILE}"], "-DREMARK=--\\x01")

    def test_cobertura(self) -> None:
        text = self.read("out/report/cobertura.xml")
        root = ElementTree.fromstring(text)
        totals = self.report()["totals"]
        self.assertEqual(int(root.attrib["branches-valid"]),
                         sum(one["covered"] + one["unknown"] - one["justified"] for one in totals))
        self.assertEqual([one.get("filename") for one in root.iter("class")], [FILE])
        self.assertEqual({one.get("type") for one in root.iter("condition")},
                         {"covered", "proved", "justified", "open"})
        (source,) = json.loads(re.findall("<!--(.*)-->", text)[0])["sources"]
        self.assertEqual(source, {"file": FILE, "sha256": self.hash, "flags": ["-DREMARK=--\x01"]})


class Lcov(Workplace):
    def genhtml_figures(self) -> dict[str, tuple[int, int]]:
        said = self.expect(0, "genhtml", "--branch-coverage", "-o", "../pages",
                           "out/lcov/coverage.info")
        return {kind: (int(hit), int(found))
                for hit, found, kind in re.findall(r"\((\d+) of (\d+) (\w+?)\)", said)}

    def assert_equals_llvm_cov(self, source: str) -> None:
        self.expect(0, "make", "-s", "-C", "out", "check", f"CC={CLANG}",
                    "CFLAGS=-fprofile-instr-generate=../%m.raw -fcoverage-mapping "
                    "-mllvm -system-headers-coverage")
        profiles = map(str, self.folder.glob("out/build/**/*.raw"))
        self.expect(0, LLVM_PROFDATA, "merge", *profiles, "-o", "profile")
        exported = self.expect(0, LLVM_COV, "export", "-summary-only",
                               "-instr-profile=profile", self.project.program(), source)
        totals = json.loads(exported)["data"][0]["totals"]
        self.assertEqual(self.genhtml_figures(),
                         {kind: (totals[kind]["covered"], totals[kind]["count"])
                          for kind in ("lines", "functions", "branches")})

    def test_a_real_parser_in_part(self) -> None:
        shutil.copy("/usr/include/jsmn.h", self.folder)
        self.configure("jsmn.h")
        self.seacoral("--entrypoint", "jsmn_parse", "--symex-queries", "40", "--lcov-report")
        hit, found = self.genhtml_figures()["branches"]
        self.assertTrue(0 < hit < found)
        self.assert_equals_llvm_cov("jsmn.h")

    def test_macros_odd_names_and_several_suites(self) -> None:
        self.write(FILE, SOURCE.replace("getpagesize()", "n"))
        self.configure(FILE)
        self.seacoral("--entrypoint", "greet", "--lcov-report")
        self.assert_equals_llvm_cov(FILE)
        one = self.genhtml_figures()
        self.seacoral("--lcov-report", "--lcov-text-report", "--export-format", "unity")
        every = self.genhtml_figures()
        self.assertEqual(every["functions"], (3, 3))
        self.assertEqual(every["branches"][1], one["branches"][1])
        self.assertIn("3/3", self.read("out/lcov/coverage.txt"))
        self.assertIn("&lt;b>$é&amp;.c sha256", self.read("out/lcov/html/index.html"))


if __name__ == "__main__":
    unittest.main()
