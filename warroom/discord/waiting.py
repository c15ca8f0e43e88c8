"""What waits for a member, from the same lists as the home page and the staff desk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.urls import reverse
from django.utils.text import capfirst

from battles.games.azgh_raban.selectors.waiting import tables_waiting_for
from battles.games.beer_cart.selectors import matches_waiting_for
from battles.models import Topic
from battles.options.declarations import staff_options
from battles.selectors.waiting import Step
from battles.tourneys.options import duel_options
from battles.tourneys.selectors.waiting import duels_waiting_for
from ledgers.models import Deal
from ledgers.options.requests import deal_options, petition_options
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option
from warroom.dashboard.desk import SHOWN, Row, staff_rows, steps_of
from warroom.discord.buttons import IN_A_ROW, Component, buttons_of, in_rows, link, whole_url
from warroom.discord.offers import movement_options, topic_options
from warroom.web.receipts import digest_of

# The other answers to a step, beside its main one.
_ANSWERS = (
    "answer-for-commander",
    "answer-for-champion",
    "answer-dispute",
    "refuse-offer",
    "choose-who-rolls",
    "retreat",
)


@dataclass(frozen=True)
class Thing:
    key: str  # the same for as long as it is the same wait, and under 100 characters
    text: str  # bare, so it must be escaped
    path: str
    options: Sequence[Option] = ()
    series: str = ""  # shared by the waits of one fight, from its tally to its last turn

    @property
    def subject(self) -> str:
        """What one message is about."""
        return self.series or self.key

    @property
    def url(self) -> str:
        return whole_url(self.path)

    @property
    def buttons(self) -> list[Component]:
        """One row's worth."""
        return [*buttons_of(self.options)[: IN_A_ROW - 1], link("On the site", self.path)]

    @property
    def components(self) -> list[Component]:
        return in_rows(self.buttons)


def waiting_for(member: Member) -> list[Thing]:
    """For staff, the desk's queue follows their own."""
    viewer = Viewer(member)
    rows = [*steps_of(member), *(staff_rows(viewer)[0] if member.is_staff else ())]
    own = [it for it in rows if not isinstance(it.item, Step) or it.item.who in (member, None)]
    things = [*things_of(viewer, own), *_outside_the_war(member)]
    return list({it.key: it for it in things}.values())


def things_of(viewer: Viewer, rows: Sequence[Row]) -> Iterator[Thing]:
    """Rows of the home page or of the staff desk."""

    @cache
    def answers(topic: Topic) -> list[Option]:
        return [it for it in topic_options(viewer, topic) if it.is_main or it.action in _ANSWERS]

    for row in rows:
        if isinstance(step := row.item, Step):
            topic = step.topic
            what = capfirst(step.what) if step.who in (viewer.member, None) else _of_another(step)
            text, path = f"{what}: {topic}", topic.get_absolute_url()
            sides = [None, *(it.side for it in topic.parties.all() if it.captain == step.who)]
            options = [it for it in answers(topic) if it.data.get("side") in sides]
            yield Thing(_key_of(step), text, path, options, _series_of(step))
        else:
            yield _request(viewer, row)


def _of_another(step: Step) -> str:
    return f"{step.who} must {step.what}"


def _key_of(step: Step) -> str:
    """The same words can come again in a siege's next fight, or for a new tally."""
    fights = step.topic.engagements.filter(state_data__isnull=False)
    is_of_a_fight = step.rolls_for or "the tally for" in step.what or "God's Coin" in step.what
    drawn = None
    if is_of_a_fight and (fight := fights.last()):
        is_of_its_tally = step.what.startswith("confirm")
        drawn = fight.number, fight.revision, is_of_its_tally and fight.tally_version.version
    return f"step {step.topic.pk} {digest_of([step.key, drawn])[:16]}"


def _series_of(step: Step) -> str:
    return f"fight {step.fight} {step.who.pk if step.who else ''}" if step.fight else ""


def _request(viewer: Viewer, row: Row) -> Thing:
    it: Any = row.item
    about, key, path = it, "", ""
    options: list[Option] = []
    match row.kind:
        case "movement":
            asks = "needs a place for" if it.is_retreat else "asks for"
            route = f" ({it.route})" if it.route else ""
            text = f"{it.force.house} {asks} {it}: {it.manifest}, from {it.origin}{route}"
            text += ". It is secret" * it.is_secret
            # Staff say no by rejecting it, with a reason.
            options = [
                at for at in movement_options(viewer, it) if at.action != "withdraw-movement"
            ]
        case "recall":
            text, key = f"{it.force.house} asks for a recall from {it}", f"{row.since:%Y%m%d%H%M%S}"
            options = movement_options(viewer, it)
        case "declaration":
            about, options = it.declaration, staff_options(it)
            text = f"Open {about}" + f". {it.why_not_open}" * bool(it.why_not_open)
        case "petition":
            text, options = f"{it.house} asks to {it.summary}", [*petition_options(viewer, it)]
        case "deal":
            return _deal(viewer, it)
        case "house_request":
            text, path = f"{it.member} asks to hold {it.house}", reverse("staff-desk")
        case "character":
            text, path = f"{it.player} proposes the character {it}", reverse("staff-desk")
        case "dragon":
            text, path = f"Say whether the dragon {it} lived", reverse("staff-desk")
        case "castle":
            text, path = f"A day failed at {it}, which is behind", reverse("clock")
        case "beacon":
            text, path = f"No relay has given the beacon for {it}", reverse("staff-desk")
        case "webhook":
            text, path = f"Posts to {it.webhook} have stopped", reverse("outbox")
        case _:
            about, text, key = it.plot, f"{capfirst(it.what)} “{it.plot}”", digest_of(it.what)[:8]
    key = f"{row.kind} {about.pk} {key}".strip()
    return Thing(key, text, path or about.get_absolute_url(), options)


def _deal(viewer: Viewer, deal: Deal) -> Thing:
    text = f"Answer {deal.proposer}'s deal for {deal.partner}: {deal.summary}"
    return Thing(f"deal {deal.pk}", text, deal.get_absolute_url(), [*deal_options(viewer, deal)])


def _outside_the_war(member: Member) -> Iterator[Thing]:
    viewer = Viewer(member)
    for deal in Deal.objects.filter(state=Deal.State.OPEN, partner__holders=member)[:SHOWN]:
        yield _deal(viewer, deal)
    for duel in duels_waiting_for(member)[:SHOWN]:
        is_offered = duel.state == duel.State.OFFERED
        what = f"Answer {duel.challenger}'s challenge" if is_offered else "Fight the next round"
        key, options = f"duel {duel.pk} {duel.state}", [*duel_options(viewer, duel)]
        yield Thing(key, f"{what}: {duel}", duel.get_absolute_url(), options)
    # A game is played at the site, move after move, so it is one wait and not one for each move.
    for table, step in tables_waiting_for(member):
        what = "Type in the game" if table.is_typed or not step else capfirst(step.what)
        key = f"table {table.pk} {table.state == table.State.INVITED}"
        yield Thing(key, f"{what}: azgh raban, {table}", table.get_absolute_url())
    for game in matches_waiting_for(member):
        is_offered = game.state == game.State.INVITED
        what = "Answer the challenge" if is_offered else "Give your orders"
        text = f"{what}: Capture the Beer Cart, {game}"
        yield Thing(f"match {game.pk} {is_offered}", text, game.get_absolute_url())
