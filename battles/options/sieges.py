from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from battles.access import sides_captained
from battles.options.topics import editing, voiding
from battles.selectors.sieges import Siege
from battles.selectors.waiting import rolls_awaited
from ledgers.services.journal import require_clock_not_held
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option, why_not


@dataclass(frozen=True)
class SiegeOptions:
    """The captains' moves, and all else that can be done at a siege."""

    viewer: Viewer
    siege: Siege

    def __iter__(self) -> Iterator[Option]:
        moves = [move for _, moves in self.siege.moves(self.viewer) for move in moves]
        return iter([*self.typing(), *moves, *self.staff(), *self.phrase()])

    def typing(self) -> list[Option]:
        """A duel's dice go with its challenge."""
        topic = self.siege.topic
        blow = rolls_awaited(topic) if self.viewer.is_staff else None
        if blow is None or not (blow.typed_dice and blow.nature.template):
            return []
        return [Option("Type in the dice", "type-blow", (topic.pk, blow.number), is_main=True)]

    def staff(self) -> list[Option]:
        siege, topic = self.siege, self.siege.topic
        if not self.viewer.is_staff:
            return []
        if topic.is_over:
            return [voiding(topic)]
        option, held = partial(Option, args=(topic.pk,)), why_not(require_clock_not_held)
        is_paused, back = siege.blockade.is_paused, {"next": topic.get_absolute_url()}
        ruling = f"{'Resume' if is_paused else 'Pause'}, or name the heir"
        paused = "No day counts while the siege is paused." if is_paused else ""
        return [
            option("Change the besiegers", "change-besiegers", why_not=why_not(siege.why_not_now)),
            option("Bring a relief army", "relieve", why_not=why_not(siege.why_not_strike)),
            option(ruling, "rule-on-siege", why_not=held),
            Option("End a day by hand", "advance-day", data=back, why_not=held or paused),
            editing(topic),
            voiding(topic),
        ]

    def phrase(self) -> list[Option]:
        topic = self.siege.topic
        if topic.is_over or topic.typed_dice or not sides_captained(self.viewer, topic):
            return []
        return [Option("Set your phrase for the dice", "set-phrase", (topic.pk,))]
