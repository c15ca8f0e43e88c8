"""The site's settings, with a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="warroom-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["WARROOM_DATA_DIR"] = _folder
# Never the operator's own services, whatever the shell has set.
os.environ["DATABASE_URL"] = os.environ.get("WARROOM_TEST_DATABASE_URL", "")
_redis = os.environ.get("WARROOM_TEST_REDIS_URL", "")
# Every test clears the cache, so each of pytest's processes has its own Redis database.
_process = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
os.environ["REDIS_URL"] = _redis and f"{_redis}/{_process}"
for _name in ("WARROOM_URL", "WARROOM_DEMO", "WARROOM_BEACON_URL", "EMAIL_URL"):
    os.environ.pop(_name, None)
for _name in ("PUBLIC_KEY", "BOT_TOKEN", "API"):
    os.environ.pop(f"WARROOM_DISCORD_{_name}", None)

from warroom.settings import *  # noqa: E402, F403
from warroom.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # Threads cannot share a database that is in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
HEAVY_READS_APART = False  # another process could not see into a test's transaction
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would scan the static files
