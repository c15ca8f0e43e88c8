from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ledgers.access import may_command
from ledgers.models import Movement
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option
from warroom.world.models import World


def queue_options(viewer: Viewer) -> list[Option]:
    """For the movements as a whole."""
    if not viewer.is_staff:
        return []
    waiting = Movement.objects.filter(state=Movement.State.PENDING).exists()
    accept = [Option("Accept marches", "accept-movements", is_main=True)] if waiting else []
    return [*accept, Option("Who accepts marches", "set-march-acceptance")]


@dataclass(frozen=True)
class MovementOptions:
    viewer: Viewer
    movement: Movement

    def __iter__(self) -> Iterator[Option]:
        return iter([*self.recall(), *self.orders(), *self.battle()])

    def recall(self) -> list[Option]:
        """Staff's answers to a request for one."""
        movement = self.movement
        is_asked = movement.state == Movement.State.ACCEPTED and movement.recall_asked_at
        if not (is_asked and self.viewer.is_staff):
            return []
        answer = partial(Option, action="answer-recall", args=(movement.pk,), is_at_once=True)
        return [
            answer("Recall it", data={"granted": "true"}, is_main=True),
            answer("It goes on", data={"granted": "false"}),
        ]

    def orders(self) -> list[Option]:
        if not may_command(self.viewer, self.movement.force):
            return []
        if self.movement.state == Movement.State.PENDING:
            return [*self._while_pending()]
        return [*self._on_its_way()] if self.movement.state == Movement.State.ACCEPTED else []

    def battle(self) -> list[Option]:
        movement = self.movement
        has_set_out = movement.state in (Movement.State.ACCEPTED, Movement.State.ARRIVED)
        if not (self.viewer.is_staff and has_set_out) or movement.is_retreat:
            return []
        data = {"place": movement.destination_id} | (
            {"kind": "naval"} if movement.force.is_fleet else {}
        )
        return [Option(f"Open a battle at {movement.destination}", "open-topic", data=data)]

    def _while_pending(self) -> Iterator[Option]:
        movement, option = self.movement, partial(Option, args=(self.movement.pk,))
        if self.viewer.is_staff:
            label = "Choose a place" if movement.is_retreat else "Accept"
            yield option(label, "accept-movement", is_main=True)
        if movement.is_retreat:
            return
        is_held = movement.split_from and movement.split_from.is_garrison and World.load().is_held
        held = "Its men cannot go back into their castle until staff start the clock."
        call_off = partial(option, why_not=held if is_held else "", says_why=True)
        if self.viewer.is_staff:
            yield call_off("Reject", "reject-movement")
        yield call_off("Withdraw", "withdraw-movement", is_at_once=True)

    def _on_its_way(self) -> Iterator[Option]:
        movement, option = self.movement, partial(Option, args=(self.movement.pk,))
        if not movement.is_falling_back:
            asked = "Staff must answer a request to recall it." if movement.recall_asked_at else ""
            yield option("Ask for a recall", "ask-for-recall", why_not=asked)
        if self.viewer.is_staff:
            yield option("Halt", "halt")
            yield option("Redirect", "redirect")
            if not movement.is_retreat:
                yield option("Intercept", "intercept")
