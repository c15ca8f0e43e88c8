"""`warroom`, with the stand-in's chain in place of drand's: `python -m tests.beacon.site serve`."""

from battles.dice import beacon
from tests.beacon.relay import CHAIN
from warroom.cli import main

beacon.CHAIN = CHAIN  # at import, so that the processes for heavy reads have it too

if __name__ == "__main__":
    main()
