"""`python -m tests.services PYTEST_ARGS`: pytest, on a throwaway PostgreSQL and Redis."""

import os
import signal
import sys

from tests.services.processes import Process, exit_on_signals
from tests.services.servers import throwaway_postgres, throwaway_redis


def main():
    exit_on_signals()
    with throwaway_postgres() as database_url, throwaway_redis() as redis:
        urls = {"WARROOM_TEST_DATABASE_URL": database_url, "WARROOM_TEST_REDIS_URL": redis.url}
        command = [sys.executable, "-m", "pytest", *sys.argv[1:]]
        with Process(command, env=os.environ | urls, stop_with=signal.SIGINT) as pytest:
            return pytest.wait()


sys.exit(main())
