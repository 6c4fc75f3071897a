"""SeaCoral under pytest. In a folder with a seacoral.toml, run: pytest test_generated.py"""

from collections.abc import Iterator

import pytest
import seacoral


@pytest.fixture(scope="module", name="campaign")
def open_campaign() -> Iterator[seacoral.Campaign]:
    with seacoral.Campaign(seacoral.Config(file=seacoral.find_config_file())) as campaign:
        yield campaign


@pytest.fixture(scope="module", name="report")
def run_campaign(campaign: seacoral.Campaign) -> seacoral.Report:
    return campaign.run()


def test_no_result_has_changed(report: seacoral.Report) -> None:
    for test in report.changed_tests:
        assert test.now.expected == test.data.expected, test.name
    assert report.changed == []


def test_no_analyzer_crashed(report: seacoral.Report) -> None:
    assert [run for unit in report.units for run in unit.analyzers if run.ending == "CRASHED"] == []


def test_the_gates_pass(report: seacoral.Report) -> None:
    assert seacoral.Gates(fail_on="defect", min_coverage=90).failures(report) == []
