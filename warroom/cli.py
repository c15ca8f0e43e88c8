"""`warroom COMMAND`, which is also `python manage.py COMMAND`."""

import atexit
import gc
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class
from django.db import DatabaseError, OperationalError

from warroom.world.disk import DISK_IS_FULL, is_from_a_full_disk

# These run without settings, so they start fast and leave no data folder behind.
_NEED_NO_DATABASE = ("resolve", "odds", "verify", "beer_cart_selfplay")

_USAGE = """\
Usage: warroom COMMAND [--help]

  serve [--demo]     run the site and its clock
  prepare            migrate, for a site that runs as several processes
  token USERNAME     print a new API token
  import_ledger FILE read a sheet into the ledgers
  import_map FILE    read an Azgaar export into the realm
  backup FILE        save the whole site, while it runs
  restore FILE       load a backup into an empty site
  audit              check balances against the journal, and results against proofs
  generate SIZE      fill an empty site with a made-up realm: usual or large
  discord_register   install the slash commands in Discord
  resolve FILE...    play scenario files
  odds FILE...       give each side's chance in scenario files
  verify FILE        check a proof
  beer_cart_selfplay the computer against itself at Capture the Beer Cart

`warroom help` lists Django's own commands as well."""


def main() -> None:
    gc.set_threshold(20_000)  # at the usual 700, it goes through the imports again and again
    atexit.register(gc.freeze)  # or freeing them one by one takes half a second
    argv = sys.argv
    command = argv[1] if len(argv) > 1 else "--help"
    if command in ("-h", "--help"):
        print(_USAGE)
    elif command in _NEED_NO_DATABASE:
        load_command_class("battles", command).run_from_argv(argv)
    else:
        _run_with_settings(argv)


def _run_with_settings(argv: list[str]) -> None:
    # The demo has a data folder of its own, so settings must know before options are parsed.
    os.environ["WARROOM_DEMO"] = "1" if "--demo" in argv else ""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warroom.settings")
    try:
        import warroom.settings  # noqa: F401 (Django would hide its error behind another)

        execute_from_command_line(argv)
    except KeyboardInterrupt:
        sys.exit("Stopped before the end.")
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except (DatabaseError, OSError) as error:
        if is_from_a_full_disk(error):
            sys.exit(f"{DISK_IS_FULL} Make room, and run the command again.")
        if not isinstance(error, OperationalError):
            raise
        sys.exit(f"Cannot use the database: {error}")
