#!/usr/bin/python3
"""The page of a generated project of 100 functions and 3,000 lines, in a real browser."""

import re
import signal
import subprocess
import unittest

from browser import Browsing
from selenium.webdriver.common.keys import Keys
from workplace import Workplace

OPENING = """#include <stdlib.h>
#include <unistd.h>
static int clamp(int x) { return x < 0 ? 0 : x > 99 ? 99 : x; }
static int digits(int x) { return clamp(x) > 9 ? 2 : 1; }
"""
# Most have no branch, since each that has one costs a search.
PLAIN = "static inline unsigned next_N(unsigned x) { return x + Nu; }"
KINDS = ["int level_N(int x, int y) {\n  if (x > N && y < 3) return digits(y);\n"
         "  return clamp(x) > 200 ? -1 : digits(x);\n}",
         "int paged_N(int x) {\n  if (getpagesize() == N) {\n    if (x) return 1;\n  }\n"
         "  return digits(x);\n}",
         "int share_N(unsigned x) {\n  if (x > 500) return digits(x);\n  return N / x;\n}"]
REMARK = "/* A long line of prose, which wraps on a narrow screen and so takes more room. */\n"
ENDLESS = """int f(unsigned long n) {
  unsigned steps = 0;
  for (; n > 1 && steps < 5000; steps++) n = n % 2 ? 3 * n + 1 : n / 2;
  return steps == 4999 ? 1 : 0;
}
"""


def source():
    return OPENING + "".join(
        REMARK * 29 + (KINDS[n // 8 % 3] if n % 8 == 1 else PLAIN).replace("N", str(n)) + "\n"
        for n in range(1, 99))


class LargeProject(Browsing, Workplace):
    """One run serves all the checks."""

    def test_the_page(self):
        self.write("big.c", source())
        self.configure("big.c")
        self.seacoral("--rte-time", "0", "--report")
        self.assertEqual(len(self.report()["units"]), 100)
        self.assertGreater(source().count("\n"), 2900)
        self.start_browser()
        for check in (self.figures_agree, self.navigation_keeps_its_place, self.tables_sort,
                      self.findings_can_be_triaged, self.gone_links_say_so, self.a_phone_shows_all,
                      self.reviews_and_changes_show):
            with self.subTest(check.__name__):
                self.visit()
                check()

    def top_of(self, element):
        return self.script("return arguments[0].getBoundingClientRect().top", element)

    def column(self, number):
        return self.texts(f"tbody tr:not(.file) > :nth-child({number})")

    def figures_agree(self):
        covered, proved = (sum(one[key] for one in self.report()["totals"])
                           for key in ("covered", "uncoverable"))
        percent = re.search(r"Total.*\((.*%)\)", self.seacoral("export"))[1]
        self.shows(f"{percent}{covered} of", ".figures .card")
        self.click("Analyzers")
        sums = [sum(map(int, self.column(number))) for number in (2, 3, 4)]
        self.assertEqual(sums, [covered + proved, covered, proved])
        in_plot = re.findall(r": (\d+)", " ".join(self.texts("svg text")))
        self.assertEqual(sum(map(int, in_plot)), covered + proved)
        self.click(str(proved), "tbody td:nth-child(4) a")
        self.shows(f"{proved} uncoverable labels: symex", "h1")
        self.assertEqual(len(self.column(1)), proved)
        self.browser.back()
        self.shows("", "select").send_keys("next_2")
        self.shows("There are no labels to decide here")

    def navigation_keeps_its_place(self):
        self.press("/")
        self.press("paged_8")
        self.browser.refresh()
        self.assertEqual(self.texts("tr.function th a"), ["paged_81"])
        self.click("paged_81")
        self.press(Keys.TAB)
        self.assertIn("getpagesize() == 81", self.browser.switch_to.active_element.text)
        self.press("n")
        before = self.top_of(self.shows("getpagesize() == 81", "a[aria-current]"))
        self.browser.refresh()
        self.assertEqual(self.top_of(self.shows("getpagesize() == 81", "a[aria-current]")), before)
        self.assertTrue(60 < before < 600)
        self.browser.back()
        self.browser.back()
        self.shows("Overview", "h1")
        self.assertEqual(self.texts("tr.function th a"), ["paged_81"])

        self.visit("#/source/big.c/3")
        self.click("!(x < 0)", "a.covered")
        self.click("more", "aside summary")
        self.browser.refresh()
        tests = self.texts("aside li a")
        self.assertGreater(len(tests), 12)
        self.assertRegex(tests[0], "^test_clamp_")

    def tables_sort(self):
        self.click("unknown", "th button")
        self.browser.refresh()
        counts = list(map(int, self.column(7)))
        self.assertEqual(counts, sorted(counts, reverse=True))
        self.click(str(counts[0]), "tbody td:nth-child(7) a")
        self.shows(f"{counts[0]} unknown labels: big.c, paged_", "h1")
        self.press("/")
        self.press("nothing like it")
        self.shows("No label matches the filter")

    def findings_can_be_triaged(self):
        self.click("Findings", "nav a")
        self.shows("The code trusts its caller", ".legend")
        self.press("/")
        self.press("share_41 division")
        self.assertEqual(len(self.texts(".finding")), 1)
        self.shows("runtime error: division by zero", ".finding .message")
        self.click("reproducer", "summary")
        self.click("test_share_41", ".finding a")
        self.browser.back()
        self.shows("SC_", ".finding details pre")
        self.click("Copy", ".finding button")
        self.shows("Copied", ".finding button")
        said = self.expect(0, "sh", "-c", self.script("return String(getSelection())"))
        self.assertEqual(re.findall(r"reproduced (test_share_\d+)", said), ["test_share_41"])
        self.shows("", "select").send_keys("resource")
        self.shows("No finding matches the filter")

    def gone_links_say_so(self):
        for route, words in (("source/big.c/40/0123456789ab", "a label that this report does not"),
                             ("source/old.c/1", "no file old.c"), ("test/clamp/test_x", "no test"),
                             ("findings/0123456789ab", "no such finding"), ("%", "no such page")):
            self.visit(f"#/{route}")
            self.shows(words, ".alert")

    def a_phone_shows_all(self):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        is_seen = """const box = arguments[0].getBoundingClientRect();
            return box.right <= 390 && document.documentElement.scrollWidth <= 390 && arguments[0]
              .contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))"""
        row = self.shows("paged_57", "tr.function")
        self.script("arguments[0].scrollIntoView({block: 'center'})", row)
        for cell in ("th a", "td:nth-child(7) a"):
            self.assertTrue(self.script(is_seen, row.find_element("css selector", cell)), cell)
        self.click("paged_57")
        for _ in range(8):
            self.press("n")
            self.assertTrue(self.script(is_seen, self.shows("", "main a[aria-current]")))
            self.assertLess(self.top_of(self.shows("", "aside")), 700)

    def reviews_and_changes_show(self):
        self.click("paged_9")
        self.press("n")
        justify = self.shows("seacoral review", "aside pre").text
        self.click("Findings", "nav a")
        self.click("ccept it", "summary")
        accept = self.shows("seacoral review", ".finding pre").text
        for command in (justify, accept):
            self.expect(0, "sh", "-c", command.replace("seacoral", '"$0"', 1) + " --author QA",
                        str(self.project.seacoral))
        self.edit("big.c", "x + 2u", "x + 3u")
        self.write("seacoral.toml", self.read("seacoral.toml") + '[function.next_3]\ninit = "lost"')
        self.seacoral("update", "--rte-time", "0", "--report", status=1)
        self.visit()
        self.click("have no results", "summary")
        self.shows("lost", ".alert pre")
        self.click("1", ".figures .card:nth-child(3) a")
        self.click("big.c")
        self.shows("Justified by QA: WHY", "aside")
        self.click("Findings", "nav a")
        self.shows("Accepted by QA: WHY", ".finding")
        self.click("Changes")
        self.shows("seacoral accept test_next_2", "pre")


class CancelledRun(Browsing, Workplace):
    def test_the_page_says_so(self):
        self.write("a.c", ENDLESS)
        self.configure("a.c")
        command = [self.project.seacoral, "--report", "--console-level", "4"]
        with subprocess.Popen(command, cwd=self.folder, text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT) as run:
            next(line for line in run.stdout if "found a test" in line)
            run.send_signal(signal.SIGINT)
            run.communicate()
        self.start_browser()
        self.visit()
        self.shows("The run was cancelled", ".alert")
        self.visit("#/source/a.c/4")
        self.press("n")
        self.shows("run again to resume it", "aside")


if __name__ == "__main__":
    unittest.main()
