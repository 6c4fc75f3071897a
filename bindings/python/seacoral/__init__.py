"""SeaCoral writes unit tests for C.

    report = seacoral.Campaign(seacoral.Config({"project.files": ["parser.c"]})).run()
"""

from ._native import version as _version
from .campaign import Campaign, Progress, pack_results
from .config import Config, Option, RuleResult, Tool, check_conformance, find_config_file
from .errors import ConfigurationError, DamagedFileError, Error
from .gates import Gates
from .report import AnalyzerRun, ChangedTest, Comparison, Coverage, Finding, Label, Report
from .report import Advice, NearestBranch, NextStep, RetiredTest, Test, Total, Unit, compare
from .spread import run_on
from .test_case import EarlierCall, NewTest, SideEffect, StubAnswer, TestCase, TestValue

__all__ = ["Advice", "AnalyzerRun", "Campaign", "ChangedTest", "Comparison", "Config",
           "ConfigurationError", "Coverage", "DamagedFileError", "EarlierCall", "Error", "Finding",
           "Gates", "Label", "NearestBranch", "NewTest", "NextStep", "Option", "Progress", "Report",
           "RetiredTest", "RuleResult", "SideEffect", "StubAnswer", "Test", "TestCase", "TestValue",
           "Tool", "Total", "Unit", "check_conformance", "compare", "find_config_file",
           "pack_results", "run_on"]
__version__ = _version()
