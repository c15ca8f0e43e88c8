"""The odds of a topic, or of two armies that have not met."""

from collections.abc import Callable
from dataclasses import dataclass

from django.urls import reverse

from battles.kinds.table import kinds_with_turns
from battles.models import Topic
from battles.odds.limits import require_within_limits
from battles.odds.positions import Positions
from battles.odds.reckoning import SANDBOX, Position, reckon
from battles.odds.setups import Setup, rules_query
from battles.odds.walls import breach_outlook, wall_of
from battles.posts.blocks import Block, Heading, Line, Strong
from battles.rules.variants import VARIANTS, leaders
from battles.selectors.waiting import open_battle
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.core.words import amount_of, as_chance, counted
from warroom.discord.buttons import in_rows, link
from warroom.discord.interactions import naming
from warroom.discord.interactions.replies import Reply
from warroom.world.access import require_odds_shown
from warroom.world.models import World


@dataclass(frozen=True)
class Slow:
    """An answer that reads nothing more, but may take longer to work out than Discord waits."""

    work: Callable[[], Reply]
    is_public: bool


def odds_of_topic(viewer: Viewer, topic: Topic, *, is_public: bool) -> Reply | Slow:
    """In public they are a visitor's, which count no sealed order."""
    require_odds_shown()
    if topic.state == Topic.State.VOID:
        raise Refusal("no_odds", f"{topic} is void, so it has no odds.")
    rows = in_rows([link("On the site", topic.get_absolute_url())])
    battle = open_battle(topic)
    if topic.is_siege and not battle:
        chance = breach_outlook(topic.rules, wall_of(topic), topic.rulings).percents["attacker"]
        said = Strong(f"An assault would breach the wall: {chance}")
        return Reply([Heading(topic.title), said], rows, is_public)
    battle = battle or topic.engagements.filter(kind__in=kinds_with_turns()).first()
    if battle is None:
        raise Refusal("no_odds", f"{topic} has no odds.")
    positions = Positions(battle, Viewer() if is_public else viewer)
    position, scope = positions.headline, f"engagement {battle.pk}"
    when = "as it began" if positions.is_decided else f"at turn {battle.next_turn}"
    heading = Heading(f"{topic}: the odds {when}")
    return Slow(lambda: Reply([heading, *_told(position, scope)], rows, is_public), is_public)


def odds_of_armies(viewer: Viewer, attacker: str, defender: str) -> Slow:
    """Each is a number of men, or a House with all that it has."""
    require_odds_shown()
    armies = _army(viewer, "attacker", attacker) | _army(viewer, "defender", defender)
    setup = Setup(armies | rules_query(World.load().rulings))
    if (position := setup.position) is None:
        faults = [it for form in setup.armies.values() for at in form.errors.values() for it in at]
        raise Refusal("invalid", " ".join(dict.fromkeys(map(str, faults))))
    require_within_limits(position.tally)
    heading = Heading("In the open field, with no commanders")
    path = f"{reverse('sandbox')}?{setup.query()}"
    # Discord takes an address of 512 characters.
    rows = in_rows(
        [link("Change it in the sandbox", path if len(path) < 400 else reverse("sandbox"))]
    )
    return Slow(lambda: Reply([heading, *_told(position, SANDBOX)], rows, True), True)


def _army(viewer: Viewer, side: str, typed: str) -> dict[str, str]:
    if not typed:
        raise Refusal("invalid", f"Give the {side} too: a House, or a number of men.")
    if typed.replace(",", "").isdecimal():
        return {f"{side}-men": typed}
    return {f"{side}-house": naming.public_houses(viewer).one(typed).slug}


def _told(position: Position, scope: str) -> list[Block]:
    outlook, names = reckon(position, scope=scope), leaders(position.tally)
    troops = VARIANTS[position.tally.kind].troops
    lines: list[Block] = []
    for it in outlook.sides:
        lines.append(Strong(f"{names[it.side]}: {it.percent} to win"))
        lines.append(
            Line(f"{amount_of(it.standing, troops)}, about {it.whole_survivors:,} at the end")
        )
    if draw := outlook.chances["draw"]:
        lines.append(Line(f"A draw: {as_chance(draw)}"))
    sampled = f" Sampled, to within {outlook.margin_points:.1f} points." if outlook.margin else ""
    sealed = " Your sealed orders are counted." * bool(
        position.retreat_at or position.retreat_at_morale
    )
    return [*lines, Line(f"About {counted(round(outlook.turns), 'turn')}.{sampled}{sealed}")]
