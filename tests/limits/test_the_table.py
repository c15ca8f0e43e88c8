"""docs/limits.md gives the figures that the code has."""

import csv
import re

from django.conf import settings

from battles.actions.lineups import MAX_FAR_FORCES
from battles.actions.remarks import AddPost
from battles.cards import keeping
from battles.dice.derived import MAX_SEED_CHARACTERS
from battles.games.azgh_raban.rules.splits import MAX_TYPED
from battles.games.azgh_raban.scenario import MAX_ROUNDS
from battles.games.beer_cart.proof import MAX_STEPS
from battles.odds.limits import BATTLES_A_MINUTE
from battles.plots.actions.threads import MAX_VICTIM_CHARACTERS
from battles.plots.services import threads
from battles.rolls.services.rolling import ROLLS_A_MINUTE
from battles.rolls.services.tables import MAX_TABLES
from battles.rulebook.files import MAX_KILOBYTES
from battles.rules import limits, plots, tally
from battles.rules.bouts import records
from battles.rules.rolls import lines, notation, pasted, tables
from battles.scenarios.siege import MAX_DAYS
from battles.services.self_play import LONGEST_PAUSE
from battles.tourneys.actions.entering import MAX_LIST_CHARACTERS
from battles.tourneys.services import hosting
from battles.tourneys.services.duels import MAX_CHALLENGES
from ledgers.actions import mapping
from ledgers.actions.accepting import MAX_AT_ONCE
from ledgers.cartography.azgaar import export as azgaar
from ledgers.map_import.page import MAX_HELD_BYTES
from ledgers.models import bookkeeping
from ledgers.models.dues import MAX_PAYMENT_DAYS
from ledgers.models.skills import MAX_CAP, MAX_SKILLS
from ledgers.selectors.map.scale import MAX_DAYS_ACROSS
from ledgers.selectors.routes import MAX_PLACES
from ledgers.services.upkeep import MAX_RATE
from ledgers.sheets import changes, decimals, grids, lists, reading, row_numbers, unpacking
from ledgers.sheets.planning import MOST_PLANS
from ledgers.sheets.sending import MAX_ROWS_AT_ONCE
from tests.commands import ROOT
from warroom.core import files, prose
from warroom.core.numbers import MAX_NUMBER
from warroom.core.own_bonuses import MAX_BONUSES
from warroom.core.words import duration
from warroom.dashboard.chronicle import sources
from warroom.discord import linking
from warroom.discord.interactions import deferring, incoming
from warroom.pictures import decoding
from warroom.web import intake, pushing
from warroom.web.bodies import MAX_REQUEST_BYTES
from warroom.web.heavy import lanes
from warroom.world import dating
from warroom.world.models import STOPPAGES_KEPT


def rate(text):
    count, minutes = re.match(r"(\d+)/(\d*)m", text).groups()
    return f"{int(count):,} " + (f"in {minutes} minutes" if minutes else "a minute")


def test_the_table_is_the_codes():
    size, accounts = files.megabytes, settings.ACCOUNT_RATE_LIMITS
    api = settings.REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"]
    failed = {it.rpartition("/")[2]: it for it in accounts["login_failed"].split(",")}
    in_code = {
        "A file, uploaded or given to a command": size(files.MAX_FILE_BYTES),
        "A request with files": size(MAX_REQUEST_BYTES),
        "A form's text, or an API call's body": size(settings.DATA_UPLOAD_MAX_MEMORY_SIZE),
        "Fields in a form, or parameters in an address": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
        "Files in a form": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "The map's picture, which only staff may send": size(decoding.MAP_LIMITS.file_bytes),
        "Pixels a side, of the map's picture": decoding.MAP_LIMITS.side,
        "Pixels a side, of any other": decoding.LIMITS.side,
        "Scans in a JPEG": decoding.MAX_JPEG_SCANS,
        "A body that `warroom serve` receives before it cuts the sender off": size(
            intake.MAX_RECEIVED_BYTES
        ),
        "Seconds of silence in the middle of a body": intake.MAX_SILENT_SECONDS,
        "Pages that one process pushes news to. Further ones poll": pushing.MAX_STREAMS,
        "Characters in the list of rows to leave out": row_numbers.MAX_TYPED,
        "Times that an import is worked out, while others keep outdating it": MOST_PLANS,
        "An X or a Y, either side of 0": decimals.FURTHEST,
        "An export's file": size(azgaar.MAX_EXPORT_BYTES),
        "Towns in an export": azgaar.MAX_TOWNS,
        "States in an export": azgaar.MAX_STATES,
        "Cells in an export": azgaar.MAX_CELLS,
        "Points on an export's routes": azgaar.MAX_ROUTE_POINTS,
        "What the preview page holds of an export, compressed": size(MAX_HELD_BYTES),
        "Forces elsewhere, for which a line-up's form says why they may not fight": MAX_FAR_FORCES,
        "Days to cross the map": MAX_DAYS_ACROSS,
        "Characters in a batch's sheet": changes.LONGEST_SHEET,
        "Own columns for Houses, and for characters": bookkeeping.MAX_OWN_COLUMNS,
        "Characters in an own column's name": bookkeeping.LONGEST_COLUMN_NAME,
        "Characters in an own column's value": bookkeeping.LONGEST_NOTE,
        "The time that an invitation lasts": duration(bookkeeping.INVITATION_LASTS),
        "Characters of HTML that a post, terms or a deal lays out to": prose.MAX_HTML_CHARACTERS,
        "Pauses and outages that deadlines leave out, the latest first": STOPPAGES_KEPT,
        "Sign-ups from an address": rate(accounts["signup"]),
        "Sign-ins from an address": rate(accounts["login"]),
        "Wrong passwords from an address": rate(failed["ip"]),
        "Wrong passwords for a name": rate(failed["key"]),
        "API calls from an address, with no token": rate(api["anon"]),
        "API calls by a member": rate(api["user"]),
        "Sandbox battles from an address": rate(f"{BATTLES_A_MINUTE}/m"),
        "Levels of nesting": files.MAX_JSON_DEPTH,
        "Lists and objects": files.MAX_JSON_CONTAINERS,
        "Keys in an object of a scenario or proof": files.MAX_JSON_KEYS,
        "Digits in a number": files.MAX_JSON_DIGITS,
        "Rows, with the header": grids.MAX_ROWS,
        "Columns": grids.MAX_COLUMNS,
        "Characters in a cell of CSV": csv.field_size_limit(),
        "Faults after which reading stops": reading.MAX_FAULTS,
        "A workbook, unpacked": size(unpacking.MAX_UNPACKED_BYTES),
        "Tabs in a workbook": unpacking.MAX_TABS,
        "Parts in a workbook's archive": unpacking.MAX_PARTS,
        "Cells that a workbook spans, empty ones too": grids.MAX_CELLS,
        "XML tags of cells; a filled cell takes two to four": unpacking.MAX_CELL_TAGS,
        "XML tags of formatting": unpacking.MAX_OTHER_TAGS,
        "A number": MAX_NUMBER,
        "Characters in a post, terms or a war's story": AddPost.base_fields["body"].max_length,
        "Characters in a pasted list": lists.MAX_CHARACTERS,
        "Lines in a pasted list": lists.MAX_LINES,
        "Characters in an Azgh raban split or roll": MAX_TYPED,
        "Places that a march goes by, and places that it avoids": MAX_PLACES,
        "Movements accepted at once": MAX_AT_ONCE,
        "Houses a side": tally.MAX_HOUSES,
        "Scorpions a side": tally.MAX_SCORPIONS,
        "Commanders a side": tally.MAX_COMMANDERS,
        "Dragons a side": tally.MAX_DRAGONS,
        "Turns": limits.MAX_TURNS,
        "Characters of log, after which no turn begins": limits.MAX_LOG_CHARACTERS,
        "Ties in a row": limits.MAX_TIES,
        "Phases": limits.MAX_PHASES,
        "Standing orders a side": limits.MAX_ORDERS_A_SIDE,
        "Corrections": limits.MAX_CORRECTIONS,
        "The pause between turns that the site plays": duration(LONGEST_PAUSE),
        "Dice in a roll": notation.MAX_DICE,
        "Faces on a die": notation.MAX_FACES,
        "Characters in a roll, with its label": notation.MAX_CHARACTERS,
        "What a roll could come to": notation.MAX_TOTAL,
        "Lines rolled at once": lines.MAX_LINES,
        "Rolls by a member": rate(f"{ROLLS_A_MINUTE}/m"),
        "Outcome tables": MAX_TABLES,
        "Rows in an outcome table": tables.MAX_ROWS,
        "Characters in an outcome": tables.MAX_OUTCOME_CHARACTERS,
        "Characters in a pasted table": pasted.MAX_TABLE_CHARACTERS,
        "Steps": plots.MAX_STEPS,
        "Outcomes of a step": plots.MAX_OUTCOMES,
        "Characters in a step's roll": plots.MAX_ROLL_CHARACTERS,
        "A member's plots that are not sealed": threads.MAX_OPEN_PLOTS,
        "Posts in a thread, from each side": threads.MAX_POSTS,
        "Characters told to a victim": MAX_VICTIM_CHARACTERS,
        "Skills in a realm": MAX_SKILLS,
        "A skill's cap, and a guest's skill": MAX_CAP,
        "A member's unanswered challenges": MAX_CHALLENGES,
        "Entrants": records.MAX_ENTRANTS,
        "Characters in a list of entrants": MAX_LIST_CHARACTERS,
        "Rounds of a bout": records.MAX_ROUNDS,
        "Tourneys that a House hosts at once": hosting.MAX_HOSTED,
        "The time until entries close": duration(hosting.LONGEST_NOTICE),
        "The time between rounds": duration(hosting.LONGEST_WAIT),
        "Upkeep for 1,000 men, or for a ship": MAX_RATE,
        "Days of a standing payment": MAX_PAYMENT_DAYS,
        "Places moved at once": mapping.MAX_PLACES_MOVED,
        "Bends of a road": mapping.MAX_BENDS,
        "Months in a year": dating.MAX_MONTHS,
        "Real days in a month": dating.MAX_DAYS_PER_MONTH,
        "Changes to it": dating.MAX_CHANGES,
        "Requests of one kind that wait, in a process": lanes.OWN_PLACES + lanes.SPARE_PLACES,
        "Requests of all four kinds that wait, in a process": (
            4 * lanes.OWN_PLACES + lanes.SPARE_PLACES
        ),
        "Cards, or battles' odds, in a process's queue": lanes.MAX_UNDER_WAY,
        "Rows behind a download that never waits": MAX_ROWS_AT_ONCE,
        "Cards that a process keeps": keeping.MAX_KEPT,
        "Lines of the chronicle at once": sources.MAX_LINES,
        "Bonuses of the forum's own": MAX_BONUSES,
        "A file of them": f"{MAX_KILOBYTES} kB",
        "Commands that wait to be carried out, in a process": deferring.MOST_WAITING,
        "Seconds that an interaction's timestamp may be out": incoming.FRESH_SECONDS,
        "The life of a link from `/link`": duration(linking.LASTS),
        "Days of a starve-out": MAX_DAYS,
        "Rounds of Azgh raban": MAX_ROUNDS,
        "Sets of orders in Capture the Beer Cart": MAX_STEPS,
        "Characters in a secret or seed, with its phrases": MAX_SEED_CHARACTERS,
    }
    rows = re.findall(
        r"(?m)^\| [^|]+ \| ([^|]+) \| ([^|]+) \|$", (ROOT / "docs/limits.md").read_text()
    )
    written = {what: it if isinstance(it, str) else f"{it:,}" for what, it in in_code.items()}
    assert dict(rows[1:]) == written
