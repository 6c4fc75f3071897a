"""What makes a finished run fail."""

from dataclasses import dataclass

from . import _native, _structs
from .report import Baseline, Report, _loaded


@dataclass(frozen=True)
class Gates:
    """Each takes what the flag of its name does, such as fail_on="defect,changed".

    With none set, nothing fails.
    """
    fail_on: str | None = None
    min_coverage: str | float | None = None
    min_mutation_score: float | None = None
    baseline: Baseline | None = None

    def failures(self, report: Report) -> list[str]:
        """One text for each gate that the report does not pass."""
        failures: list[str] = []
        take = _structs.OnText(lambda _, text: failures.append(_structs.plain(text)))
        with _native.owned("gates", _native.make("gates_new")) as gates, report._opened() as now:
            for name in ("fail_on", "min_coverage", "min_mutation_score"):
                if getattr(self, name) is not None:
                    _native.call(f"gates_{name}", gates, _native.text(str(getattr(self, name))))
            if self.baseline is not None:
                with _loaded(self.baseline)._opened() as baseline:
                    _native.call("gates_baseline", gates, baseline)
            _native.call("gates_failures", gates, now, take, None)
        return failures
