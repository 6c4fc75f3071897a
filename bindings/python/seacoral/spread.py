"""Running a project on several machines."""

import tempfile
from concurrent.futures import Executor, as_completed
from pathlib import Path

from .campaign import Campaign, pack_results
from .config import Config
from .errors import Error
from .report import Report

MOST_SHARDS = 64


def _run_shard(config: Config, shard: str, known: bytes | None) -> bytes:
    with tempfile.TemporaryDirectory(prefix="seacoral-") as folder:
        output = Path(folder, "out")
        own = config.updated({"run.shard": shard, "run.workdir": Path(folder, "work"),
                              "run.output": output, "report.enable": False, "lcov.enable": False})
        with Campaign(own) as campaign:
            if known is not None:
                campaign.import_results(known)
            campaign.run()
        return pack_results(output)


def run_on(executor: Executor, config: Config, shards: int | None = None) -> Report:
    """Searches in shards on the executor's workers, then replays their tests here.

    Each worker needs SeaCoral, and the sources at the paths that `config` gives. It starts from the
    tests in the output folder. By default each unit is a shard, up to 64. If a shard fails, the
    results of the others are kept.
    """
    with Campaign(config) as campaign:
        count = shards or min(len(campaign.labels().units), MOST_SHARDS)
        output = campaign.output
        known = pack_results(output) if (output / "test-data").exists() else None
        futures = {executor.submit(_run_shard, config, f"{i}/{count}", known): i
                   for i in range(1, count + 1)}
        failures = []
        try:
            for future in as_completed(futures):
                try:
                    campaign.import_results(future.result())
                except Exception as error:
                    failures.append(f"shard {futures[future]}/{count} failed: {error}")
        finally:
            for future in futures:
                future.cancel()
        if failures:
            raise Error("\n".join(failures) + "\nAny other shard's results are kept; run again.")
        return campaign.replay()
