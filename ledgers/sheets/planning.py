"""An import is planned with no lock, and takes the lock only to write."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from ledgers.listener import listener
from ledgers.services.clock import run_next_due
from ledgers.sheets.draft import Draft
from ledgers.sheets.reading import Fault
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.progress import Tracker
from warroom.world.lock import one_slice, write_lock
from warroom.world.snapshot import snapshot

MOST_PLANS = 5


@dataclass
class Outcome:
    changes: list[str]
    notes: list[str]
    faults: list[Fault]
    is_saved: bool = False
    invitations: int = 0

    @property
    def digest(self) -> str:
        return hashlib.sha256("\n".join(self.changes).encode()).hexdigest()


Planned = TypeVar("Planned", bound=Outcome)


def plan_and_save(
    actor: Member,
    reason: str,
    plan: Callable[[Draft], Planned],
    should_save: Callable[[Planned], bool],
    track: Tracker,
) -> Planned:
    """A plan that the realm has outdated by the time of the lock is made again."""
    require_staff(actor)
    for _ in range(MOST_PLANS):
        with snapshot():
            draft = Draft(actor, reason)
            outcome = plan(draft)
            if not (outcome.changes and should_save(outcome)):
                return outcome
            draft.prepare(track)
        with write_lock():
            if not draft.pending.is_outdated():
                with _as_a_member(actor):
                    draft.pending.write()
                    listener().ledgers_edited(actor)
                outcome.is_saved = True
                return outcome
    message = f"What it would change was changed by others {MOST_PLANS} times running. Try again."
    raise Refusal.stale(message)


def command_line() -> Member:
    """Imports need staff, and a new site has none."""
    return Member(username="the command line", is_staff=True, is_active=False)


def run_what_is_due() -> None:
    """For a command that will save. A site that is not running has no beat to catch it up."""
    was_due = True
    while was_due:
        with one_slice():
            was_due = run_next_due()


@contextmanager
def _as_a_member(actor: Member) -> Iterator[None]:
    """The command line is one for as long as services need it. Records keep its name."""
    is_made = actor.pk is None
    if is_made:
        actor.save()
    yield
    if is_made:
        actor.delete()
