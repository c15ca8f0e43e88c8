"""What a kind must state, and the two tables in which the rest of the code finds it.

A row's `kind` is a name here, and its `nature` is the entry under that name.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from battles import installed
from battles.dice.source import Dice
from battles.posts.blocks import Block, Section
from battles.proofs.replays import REPLAYS, Replay
from battles.rules.sides import Ending, Side
from warroom.core.registry import Registry

if TYPE_CHECKING:
    from battles.models import Engagement, Topic
    from battles.services.lineups import Lineup
    from ledgers.models import Force, Place
    from ledgers.services.journal import Journal
    from warroom.accounts.models import Member
    from warroom.accounts.viewer import Viewer


class EngagementKind(ABC):
    """`settlement.settle` calls `play`, posts the losses and the proof, then calls `carry_out`."""

    name: ClassVar[str]
    label: ClassVar[str]
    replay: ClassVar[Replay]  # checks its proof, with no site
    template: ClassVar[str] = ""  # with none, it is told in brief on its topic's page
    tally_kind: ClassVar[str] = "field"
    how_men_die: ClassVar[str] = "fell in battle"
    has_turns: ClassVar[bool] = False
    # Part of each side fights, with no engines or dragons. It can only be broken off, players
    # may volunteer for it, and it decides no topic.
    is_skirmish: ClassVar[bool] = False

    def draw_up(self, engagement: "Engagement", actor: "Member") -> None:  # noqa: B027
        """Freezes whatever its dice will be read against."""

    @abstractmethod
    def play(self, engagement: "Engagement", dice: Dice) -> str:
        """Rolls what is left to roll, and keeps the record. Returns the outcome in words."""

    @abstractmethod
    def carry_out(self, journal: "Journal", engagement: "Engagement") -> None:
        """All that follows from the outcome, but for the losses of its tallies."""

    @abstractmethod
    def result_blocks(self, engagement: "Engagement") -> Iterable[Block]:
        """Its result, for a post."""

    def shown(self, engagement: "Engagement", viewer: "Viewer") -> dict[str, Any]:
        """What its template needs."""
        return {}


class TopicKind(ABC):
    name: ClassVar[str]
    label: ClassVar[str]
    needs_forces: ClassVar[bool] = True
    is_at_sea: ClassVar[bool] = False
    # It has a page and sides of its own, and goes on between its engagements.
    outlasts_its_fights: ClassVar[bool] = False
    # What keeps out a force that is still on its way. With nothing, it is brought in early.
    why_not_on_its_way: ClassVar[str] = ""

    @abstractmethod
    def open(
        self, actor: "Member", place: "Place", lineups: Mapping[Side, "Lineup"], **details: object
    ) -> "Topic": ...

    @abstractmethod
    def why_unfit(self, force: "Force") -> str:
        """What keeps such a force out, to follow its name; or nothing."""

    @abstractmethod
    def require_parley(self, topic: "Topic") -> None:
        """Refuses unless this is a time for terms."""

    def after_turn(self, battle: "Engagement") -> None:  # noqa: B027
        """After a turn that did not end the battle."""

    @abstractmethod
    def after_battle(self, journal: "Journal", battle: "Engagement", ending: Ending) -> None: ...

    @abstractmethod
    def whole_post(self, topic: "Topic", site: str) -> list[Section]: ...

    @abstractmethod
    def shown(self, topic: "Topic", viewer: "Viewer") -> dict[str, Any]:
        """What its page needs, with the template of its `body`."""


ENGAGEMENT_KINDS: Registry[EngagementKind] = Registry(installed.KINDS)
TOPIC_KINDS: Registry[TopicKind] = Registry(installed.KINDS)


def register(*kinds: EngagementKind | TopicKind) -> None:
    for kind in kinds:
        if isinstance(kind, TopicKind):
            TOPIC_KINDS[kind.name] = kind
        else:
            ENGAGEMENT_KINDS[kind.name], REPLAYS[kind.name] = kind, type(kind).replay


def engagement_choices() -> list[tuple[str, str]]:
    return [(name, kind.label) for name, kind in ENGAGEMENT_KINDS.items()]


def topic_choices() -> list[tuple[str, str]]:
    return [(name, kind.label) for name, kind in TOPIC_KINDS.items()]


def kinds_with_turns() -> list[str]:
    return [name for name, kind in ENGAGEMENT_KINDS.items() if kind.has_turns]


def kinds_with_pages() -> list[str]:
    return [name for name, kind in ENGAGEMENT_KINDS.items() if kind.template]
