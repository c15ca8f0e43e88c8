"""Reading a tally out of the ledgers, so that nobody types a number that they already hold."""

from collections import defaultdict

from pydantic import ValidationError

from battles.models import Engagement
from battles.rules.baggage import with_baggage
from battles.rules.roster import Baggage, Roster, RosterLine, SideRoster
from battles.rules.sides import SIDES, Side
from battles.rules.state import State
from battles.rules.tally import Tally
from ledgers.models import Dragon, Force, Good, House, Region, Stock
from warroom.core.errors import Refusal
from warroom.core.values import describe_errors


def draw_tally(engagement: Engagement) -> tuple[Tally, Roster]:
    region = engagement.topic.place.region
    drawn = {side: _draw_side(engagement, side, region) for side in SIDES}
    try:
        tally = Tally.model_validate(
            {
                "kind": engagement.nature.tally_kind,
                "rulings": engagement.rulings,
                "homeland": engagement.overrides.get("homeland", region.homeland),
                "region": region.name,
                "ground": engagement.topic.place.ground or None,
                **{side: host for side, (host, _) in drawn.items()},
            }
        )
    except ValidationError as error:
        message = f"This tally is past the site's limits. {describe_errors(error)}"
        raise Refusal("past_limit", message) from None
    roster = Roster(sides={side: roster for side, (_, roster) in drawn.items()})
    return with_baggage(tally, roster, _baggage(engagement, roster))


def _draw_side(
    engagement: Engagement, side: Side, region: Region
) -> tuple[dict[str, object], SideRoster]:
    engaged = set(engagement.forces.all())
    forces = [force for force in engagement.topic.forces_on(side) if force in engaged]
    if not forces:
        raise Refusal("empty_side", f"The {side} needs at least one force.", field=f"{side}s")
    by_house: defaultdict[House, list[Force]] = defaultdict(list)
    for force in forces:
        by_house[(force.aboard or force).house].append(force)
    armed = [] if engagement.nature.is_skirmish else forces
    dragons = Dragon.objects.filter(force__in=armed, state=Dragon.State.FIT)
    commands = engagement.commands.filter(side=side, has_left=False, character__state="free")
    commanders = [command.character for command in commands]
    hits = _hits_taken(engagement)
    scorpions = list(Good.objects.filter(use=Good.Use.SCORPION).values_list("slug", flat=True))
    carried = sum(force.amounts.get(slug, 0) for force in armed for slug in scorpions)
    overrides = engagement.overrides

    host: dict[str, object] = {
        "forces": [
            _contingent(house, own, region, overrides)
            | {"names_in_bonuses": _names_in_bonuses(house, engagement.topic.renamed_houses)}
            for house, own in by_house.items()
        ],
        "commanders": [{"name": it.name, "title": it.title or None} for it in commanders],
        "dragons": [
            {"name": dragon.name, "size": dragon.size, "hits": hits.get(dragon.pk, 0)}
            for dragon in dragons
        ],
        "scorpions": max(carried + overrides.get(f"scorpions {side}", 0), 0),
        "royal": engagement.topic.party(side).royal,
        "modifiers": list(
            engagement.modifiers.filter(side=side).values("name", "amount", "reason")
        ),
    }
    roster = SideRoster(
        forces=tuple(_roster_line(force) for force in forces),
        dragon_ids=tuple(dragon.pk for dragon in dragons),
        commander_ids=tuple(character.pk for character in commanders),
    )
    return host, roster


def _baggage(engagement: Engagement, roster: Roster) -> Baggage:
    """A bonus names a good by its slug."""
    sharing = tuple(Good.objects.filter(shares_losses=True).values_list("slug", flat=True))
    counted = {it.per.good.casefold() for it in engagement.rulings.bonuses if it.per}
    if not sharing and not counted:
        return Baggage()
    held: dict[int, dict[str, int]] = {
        line.force_id: {} for side in roster.sides.values() for line in side.forces
    }
    goods = Good.objects.filter(slug__in={*sharing, *counted}).values("slug")
    for stock in Stock.objects.filter(force__in=held, resource__in=goods, amount__gt=0):
        held[stock.force_id][stock.resource] = stock.amount
    return Baggage(held=held, sharing=sharing)


def _names_in_bonuses(house: House, renamed: dict[str, int]) -> list[str] | None:
    """None if that is simply its name. A name that it took over still means the other House."""
    name = house.name.casefold()
    former = [it for it, pk in renamed.items() if pk == house.pk]
    return former if former or name in renamed else None


def _hits_taken(engagement: Engagement) -> dict[int, int]:
    """By dragon, in the battle's earlier phases."""
    hits: dict[int, int] = {}
    for tally_version in engagement.tallies.filter(end_state_data__isnull=False):
        for side, host in State.model_validate(tally_version.end_state_data).hosts.items():
            hits.update(zip(tally_version.roster.sides[side].dragon_ids, host.hits, strict=True))
    return hits


def _contingent(
    house: House, forces: list[Force], region: Region, overrides: dict[str, int]
) -> dict[str, object]:
    return {
        "house": house.name,
        "men": sum(force.men for force in forces),
        "ships": sum(force.ships for force in forces),
        "strength": overrides.get(f"strength {house.pk}", house.strength),
        "sea": overrides.get(f"sea {house.pk}", house.sea),
        "native": house.region_id == region.pk,
    }


def _roster_line(force: Force) -> RosterLine:
    return RosterLine(
        force_id=force.pk,
        force=force.name,
        house_id=force.house_id,
        house=force.house.name,
        fights_under=(force.aboard or force).house.name,
        men=force.men,
        ships=force.ships,
    )
