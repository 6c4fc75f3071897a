#!/usr/bin/python3
"""All that the command does, the three APIs do."""

import functools
import os
import re
import unittest

import seacoral
from installation import BUILD, ROOT
from workplace import Workplace

# By command or flag: the function in C++, that in C after `seacoral_`, and the name in Python.
TABLE = """
    generate              Campaign::Run       campaign_run          Campaign.run
    update                Campaign::Run       campaign_run          Campaign.run
    --accept  Campaign::RunAndAccept  campaign_run_and_accept  Campaign.run_and_accept
    init                  Config::ToToml      config_to_toml        Config.to_toml
    check                 OutlineSummary      report_outline_summary  Campaign.check
    labels                LabelList           report_label_list     Campaign.label_list
    replay                Campaign::Replay    campaign_replay       Campaign.replay
    accept                Campaign::Accept    campaign_accept       Campaign.accept
    review,--reason,--author  Campaign::AddReview  campaign_add_review  Campaign.add_review
    --approver            Campaign::AddReview campaign_approve_review  Campaign.approve_review
    assume Campaign::AssumePreconditions campaign_assume_preconditions Campaign.assume_preconditions
    export                Campaign::Export    campaign_export       Campaign.export
    merge                 Campaign::Import    campaign_import       Campaign.import_results
    tools                 Config::Tools       config_tools          Config.tools
    conform               CheckConformance    check_conformance     check_conformance
    config                ConfigurationPage   config_page           Config.page
    help,-h,--help        Config::Options     config_options        Config.options
    --version             Version             version               __version__
    -C,--config           Config::Load        config_load           Config.file
    --ignore-oracle-failures  Config::Set     config_set            Config.updated
    --fail-on             Gates::FailOn       gates_fail_on         Gates.fail_on
    --min-coverage        Gates::RequireCoverage  gates_min_coverage  Gates.min_coverage
    --min-mutation-score
        Gates::RequireMutationScore  gates_min_mutation_score  Gates.min_mutation_score
    --baseline            Gates::SetBaseline  gates_baseline        Gates.baseline
    """.split()
COUNTERPARTS = {word: TABLE[i + 1:i + 4] for i in range(0, len(TABLE), 4)
                for word in TABLE[i].split(",")}


class Counterparts(Workplace):
    def commands_and_flags(self):
        commands = re.search("the commands are (.*)", self.seacoral("nonsense", status=2))[1]
        # The source has any flag that the help leaves out.
        source = (ROOT / "examples/cli/arguments.cc").read_text()
        literals = " ".join(re.findall(r'"(!?-[-\w,]+)"', source))
        listed = " ".join(re.findall(r"^  (-.*)", self.seacoral("--help"), re.MULTILINE))
        flags = re.findall(r"(?<![\w-])--?\w[-\w]*", f"{literals} {listed}")
        return {*commands.split(", "), *flags}

    def test_each_command_and_flag_has_them(self):
        words = self.commands_and_flags()
        self.assertGreater(len(words), 100)
        # Python gets these from C, and C from C++; all three set any key by its name.
        of_keys = {flag for option in seacoral.Config().options() for flag in option.flags}
        self.assertEqual(words - of_keys, set(COUNTERPARTS))

    def test_each_counterpart_exists(self):
        of_cxx = self.expect(0, "nm", "-DCj", "--defined-only", str(BUILD / "lib/libseacoral.so"))
        of_c = self.expect(0, "nm", "-Dj", "--defined-only", os.environ["SEACORAL_LIBRARY"]).split()
        inline = re.findall(r"(\w+)\(.*\{", (ROOT / "include/seacoral/gates.h").read_text())
        for cxx, c, python in COUNTERPARTS.values():
            if cxx.removeprefix("Gates::") not in inline:
                self.assertRegex(of_cxx, rf"seacoral::{cxx}\b")
            self.assertIn(f"seacoral_{c}", of_c)
            functools.reduce(getattr, python.split("."), seacoral)

    def test_they_print_what_the_command_prints(self):
        self.write("a.c", "int f(const int *items, int n) { return n > 0 ? items[n - 1] : 0; }")
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        config = seacoral.Config({"project.files": ["a.c"]})
        self.seacoral("init", "a.c")
        with seacoral.Campaign(config) as campaign:
            self.assertEqual(config.to_toml() + campaign.inferred_tables(),
                             self.read("seacoral.toml"))
        with seacoral.Campaign(seacoral.Config(file=seacoral.find_config_file())) as campaign:
            self.assertEqual(campaign.check(), self.seacoral("check", "--tools", "symex"))
            self.assertEqual(campaign.label_list(), self.seacoral("labels", "--tools", "symex"))
        self.assertEqual(seacoral.Config().page(), self.seacoral("config", "doc"))
        self.assertEqual(config.updated({"run.time": 7}).get("run.time"), "7")


if __name__ == "__main__":
    unittest.main()
