"""The site's own settings, with the baseline's route added."""

from warroom.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.baseline"
