"""Kills and stops the parts of a throwaway site during a busy war. See docs/faults.md."""

import shutil
import sys
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

from tests.faults.deployment import deployed
from tests.faults.trial import Trial
from tests.services.processes import exit_on_signals


def main():
    parser = ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="of the web process or the worker")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.kills < 1:
        parser.error("--kills must be 1 or more")
    exit_on_signals()
    folder, began = Path(tempfile.mkdtemp(prefix="warroom-faults-")), time.monotonic()
    print(f"The logs are in {folder}, and are kept if the trial fails.", flush=True)

    with deployed(folder) as site:

        def audit(fault):
            print(
                f"{time.monotonic() - began:4.0f} s  {fault.__name__:24}{site.audit()}", flush=True
            )

        trial = Trial(site, seed=options.seed, clients=3, stop_seconds=12)
        wrong = trial.run(trial.plan(options.kills, stops=1 + options.kills // 50), audit)
        print(*wrong, f"At the end: {site.audit()}", sep="\n")
    for what, count in trial.figures.items():
        print(f"{count:7,}  {what}")
    if wrong:
        sys.exit("The trial failed.")
    shutil.rmtree(folder)
    print(f"Nothing was lost or done twice, in {time.monotonic() - began:.0f} s.")


main()
