"""Who may be a side's champion, and how a duel between two of them stands."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from battles.models import Champion, Command, Engagement, Offer, Topic
from battles.posts.bouts import ToldRound, result_in_words, told_rounds
from battles.proofs.champions import ChampionsDuel
from battles.rules.bouts.odds import wins
from battles.rules.bouts.records import SKILL_FOR, Bout, Entrant, Stakes
from battles.rules.sides import SIDES, Side, enemy_of
from ledgers.models import Character
from ledgers.selectors.forces import listed_characters
from ledgers.selectors.skills import skills_today
from warroom.accounts.viewer import Viewer
from warroom.core.contest_rulings import ContestRulings
from warroom.world.models import World


def champions_fight() -> bool:
    """Whether a challenge that is made now is to a duel between characters."""
    return World.load().contest_rulings.single_combat == "duel"


def _commanders(topic: Topic, side: Side) -> QuerySet[Command]:
    commands = Command.objects.filter(engagement__topic=topic, side=side, has_left=False)
    return commands.filter(engagement__stage__in=Engagement.OPEN)


def able_champions(topic: Topic, side: Side) -> QuerySet[Character]:
    """With one of the side's forces, among its commanders, or of its Houses and there alone."""
    present = topic.participants.filter(has_left=False)
    own, enemy = present.filter(side=side), present.filter(side=enemy_of(side))
    is_with_it = (
        Q(force__in=own.values("force"))
        | Q(pk__in=_commanders(topic, side).values("character"))
        | Q(place=topic.place_id, house__in=own.values("force__house"))
    )
    is_idle = Q(claim=None) | Q(claim__topic_id=topic.pk)
    able = Character.objects.filter(is_with_it, is_idle, state=Character.State.FREE)
    return able.exclude(house__in=enemy.values("force__house"))


def known_champions(viewer: Viewer, topic: Topic, side: Side) -> QuerySet[Character]:
    """An ally's hidden ledger keeps its characters from the captain, unless the tally has them."""
    is_listed = Q(pk__in=listed_characters(viewer).values("pk"))
    commands = Q(pk__in=_commanders(topic, side).values("character"))
    return able_champions(topic, side).filter(is_listed | commands)


def able_answers(viewer: Viewer, offer: Offer) -> QuerySet[Character]:
    """Those whom the challenged side could send, and has not."""
    tried = offer.named.filter(Q(has_left=False) | Q(has_refused=True)).values("character")
    return known_champions(viewer, offer.topic, offer.to_side).exclude(pk__in=tried)


def why_cannot_fight(character: Character, topic: Topic, side: Side) -> str:
    """To follow the character's name; or nothing."""
    if not character.is_free:
        return f"is {character.get_state_display().lower()}"
    if not able_champions(topic, side).contains(character):
        return f"is not with {topic.party(side)} at {topic.place}"
    return ""


def arms_of(characters: list[Character]) -> dict[int, int]:
    return skills_today(characters, SKILL_FOR["duel"])


def chance_with(edge: int, rulings: ContestRulings) -> float:
    """Of winning, for a champion whose skill is that much above the other's."""
    pair = Entrant(name="One", skill=edge), Entrant(name="The other")
    return wins(Bout(kind="duel", entrants=pair), rulings)[0]


def peril_in_words(stakes: Stakes, rulings: ContestRulings) -> str:
    if stakes != "sharp":
        return "nobody is hurt" if stakes == "blunted" else "the loser dies"
    faces = rulings.injury_faces
    dead, maimed, hurt = (
        min(it, faces) for it in (rulings.dead_up_to, rulings.maimed_up_to, rulings.wounded_up_to)
    )
    return (
        f"of {faces:,} losers, {hurt - maimed} would be wounded, "
        f"{maimed - dead} maimed and {dead} killed"
    )


@dataclass(frozen=True)
class Corner:
    side: Side
    name: str
    skill: int
    chance: float | None  # of winning, once both champions are known
    champion: Champion | None  # until the duel is fought


@dataclass(frozen=True)
class Matchup:
    """A challenge between characters. Only an open one costs a query."""

    offer: Offer

    @cached_property
    def fought(self) -> ChampionsDuel | None:
        data = self.offer.duel.record_data if self.offer.duel else None
        return ChampionsDuel.model_validate(data) if data else None

    @cached_property
    def champions(self) -> dict[Side, Champion]:
        if not (self.offer.duel and self.offer.duel.is_open):
            return {}
        named = self.offer.named.filter(has_left=False).select_related("character__player")
        return {it.on: it for it in named.order_by("side")}

    @cached_property
    def entrants(self) -> dict[Side, Entrant]:
        if self.fought:
            return dict(zip(SIDES, self.fought.bout.entrants, strict=True))
        people = {side: it.character for side, it in self.champions.items()}
        arms = arms_of(list(people.values())) if people else {}
        return {side: Entrant(name=it.name, skill=arms[it.pk]) for side, it in people.items()}

    @property
    def bout(self) -> Bout:
        """Once both champions are known."""
        pair = tuple(self.entrants[side] for side in SIDES)
        return Bout(kind="duel", entrants=pair, stakes=self.offer.peril)

    @cached_property
    def corners(self) -> list[Corner]:
        chances: dict[Side, float] = {}
        if len(self.entrants) == len(SIDES):
            chances = dict(zip(SIDES, wins(self.bout, self.offer.contest_rulings), strict=True))
        return [
            Corner(side, it.name, it.skill, chances.get(side), self.champions.get(side))
            for side, it in self.entrants.items()
        ]

    @property
    def peril(self) -> str:
        return peril_in_words(self.offer.peril, self.offer.contest_rulings)

    @property
    def rounds(self) -> list[ToldRound]:
        return told_rounds(self.fought.bout, self.fought.record.rounds) if self.fought else []

    @property
    def result(self) -> str:
        return result_in_words(self.fought.bout, self.fought.record) if self.fought else ""
