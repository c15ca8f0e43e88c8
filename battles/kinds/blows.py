"""The two blows of a siege that take one roll: an assault on the wall, and a dragon raid."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

from battles.dice.source import Dice
from battles.kinds.table import EngagementKind, register
from battles.models import Engagement
from battles.posts import fights
from battles.posts.blocks import Block, Strong
from battles.proofs.replays import replay_assault, replay_raid
from battles.rules.siege import Blow
from battles.rules.state import State
from battles.selectors.drawing import draw_tally
from battles.selectors.sieges import Siege
from battles.selectors.topics import entries_posted
from battles.services.assaults import storm
from battles.services.chronicle import chronicle, tell_sides
from battles.services.closing import resume_siege
from battles.services.losses import close_with
from battles.services.tallies import add_version
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted
from warroom.world.lock import reread


class OneBlow(EngagementKind):
    template = "battles/parts/blow_page.html"

    @abstractmethod
    def strike(self, engagement: Engagement, dice: Dice) -> tuple[State, Blow, str]:
        """How the sides are left, the record, and the outcome in words."""

    def draw_up(self, engagement: Engagement, actor: Member) -> None:
        add_version(engagement, *draw_tally(engagement), actor)

    def play(self, engagement: Engagement, dice: Dice) -> str:
        state, record, outcome = self.strike(engagement, dice)
        engagement.blow_data = record.model_dump(mode="json")
        close_with(engagement, state)
        return outcome

    def carry_out(self, journal: Journal, engagement: Engagement) -> None:
        topic, outcome = engagement.topic, engagement.outcome
        chronicle(topic, journal.actor, f"Day {topic.days + 1}: {outcome}", engagement)
        tell_sides(topic, outcome, but=journal.actor)
        resume_siege(topic, journal)

    def result_blocks(self, engagement: Engagement) -> Iterator[Block]:
        yield from fights.blow_blocks(engagement.tally, _blow_of(engagement))
        yield Strong(engagement.outcome)

    def shown(self, engagement: Engagement, viewer: Viewer) -> dict[str, Any]:
        return {"entries": entries_posted(viewer, engagement.topic, engagement)}


class Assault(OneBlow):
    name, label = "breach", "The assault"
    replay = replay_assault

    def draw_up(self, engagement: Engagement, actor: Member) -> None:
        engagement.wall_data = Siege(engagement.topic).wall().model_dump(mode="json")
        engagement.save()
        super().draw_up(engagement, actor)

    def strike(self, engagement: Engagement, dice: Dice) -> tuple[State, Blow, str]:
        state, record = engagement.rules.assault(engagement.tally, engagement.wall, dice)
        party = engagement.topic.party("attacker")
        if _is_breach(record):
            return state, record, f"{party} breaches the wall."
        return state, record, f"The wall holds against {party}."

    def carry_out(self, journal: Journal, engagement: Engagement) -> None:
        super().carry_out(journal, engagement)
        reread(engagement.topic)
        if _is_breach(_blow_of(engagement)) and not engagement.topic.is_over:
            assert journal.actor is not None
            storm(engagement.topic, journal.actor)


class Raid(OneBlow):
    name, label = "raid", "The dragon raid"
    replay = replay_raid

    def strike(self, engagement: Engagement, dice: Dice) -> tuple[State, Blow, str]:
        state, record = engagement.rules.raid(engagement.tally, engagement.caller, dice)
        burned = counted(sum(it.loss.men for it in record.dragonfire), "man", "men")
        return (
            state,
            record,
            f"{engagement.topic.party(engagement.caller)}'s dragons burn {burned}.",
        )


def _blow_of(engagement: Engagement) -> Blow:
    return Blow.model_validate(engagement.blow_data)


def _is_breach(blow: Blow) -> bool:
    return blow.contest is not None and blow.contest.winner == "attacker"


register(Assault(), Raid())
