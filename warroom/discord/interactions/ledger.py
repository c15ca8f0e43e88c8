"""A House's ledger in a few lines."""

from collections.abc import Iterator

from battles.posts.blocks import Block, Heading, Line, Strong
from ledgers.access import sees_ledger
from ledgers.models import Good, House
from ledgers.selectors.ledgers import ForceLine, Ledger, ledgers_of
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.core.words import amount_of, some_of
from warroom.discord.buttons import in_rows, link
from warroom.discord.interactions.replies import Reply

_MOST_LINES = 8  # of castles, and of forces


def ledger_reply(viewer: Viewer, house: House) -> Reply:
    if not sees_ledger(viewer, house):
        raise Refusal.forbidden(
            f"The ledger of {house} is hidden from all but its holders and staff."
        )
    rows = in_rows([link("The whole ledger", house.get_absolute_url())])
    return Reply([*_told(ledgers_of([house])[0])], rows, is_public=sees_ledger(Viewer(), house))


def _told(ledger: Ledger) -> Iterator[Block]:
    yield Heading(ledger["house"] + " (extinct)" * ledger["extinct"])
    ships = [amount_of(ledger["ships"], "ships")] if ledger["ships"] else []
    levy = [f"{ledger['levy_pool']:,} in the levy pool"] if ledger["levy_cap"] is not None else []
    yield Strong(" · ".join([amount_of(ledger["men"], "men"), *ships, *levy]))
    yield Line(f"Strength {ledger['strength']} · Sea {ledger['sea']}")
    names = dict(Good.objects.values_list("slug", "name"))
    if goods := [f"{names[slug]} {it:,}" for slug, it in ledger["inventory"].items() if it]:
        yield Line(" · ".join(goods))
    if dragons := [f"{it['name']} ({it['size']}, {it['state']})" for it in ledger["dragons"]]:
        yield Line(f"Dragons: {some_of(dragons, 5)}")
    if captives := sum(ledger["captives"].values()):
        yield Line(f"Captives: {captives:,}")
    castles = [
        f"{it['name']}: {amount_of(it['garrison'], 'men')}" + ", besieged" * it["besieged"]
        for it in ledger["castles"]
    ]
    yield from _some("Castles", castles)
    yield from _some("In the field", [*map(_force, ledger["forces"])])


def _force(force: ForceLine) -> str:
    is_fleet = force["kind"] == "fleet"
    size = amount_of(force["ships"], "ships") if is_fleet else amount_of(force["men"], "men")
    where = f" at {force['place']}" if force["place"] else ""
    return f"{force['name']}: {size}{where}" + f" ({force['busy_with']})" * bool(force["busy_with"])


def _some(heading: str, lines: list[str]) -> Iterator[Block]:
    if lines:
        yield Strong(heading)
        yield from (Line(f"• {it}") for it in lines[:_MOST_LINES])
    if more := len(lines[_MOST_LINES:]):
        yield Line(f"and {more:,} more")
