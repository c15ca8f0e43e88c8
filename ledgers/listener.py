"""What the ledgers tell the battles, which they may not import.

`settings.LEDGER_LISTENER` names the one implementation. Each call that tells of a change is made
under the write lock, in the caller's transaction.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from datetime import datetime

from django.conf import settings
from django.utils.module_loading import import_string

from ledgers.models import Blockade, Force, House
from warroom.accounts.models import Member


class LedgerListener(ABC):
    @abstractmethod
    def ledgers_edited(self, actor: Member | None, houses: Collection[House] = ()) -> None:
        """Something changed that a tally may have read. With no actor, the clock changed it.

        With `houses`, it was only what their forces hold.
        """

    @abstractmethod
    def holders_changed(self, actor: Member, house: House) -> None:
        """Other members now hold the House, or command one of its forces."""

    @abstractmethod
    def house_renamed(self, house: House, old_name: str) -> None:
        """The bonuses of an open topic may name it."""

    @abstractmethod
    def blockade_day_ended(self, blockade: Blockade, dead: int, at: datetime) -> None:
        """A day ended with an army at a castle's gates. `dead` of the garrison starved in it."""

    @abstractmethod
    def clock_beat(self) -> None:
        """The clock is alive, as it says about twice a minute. This takes the lock itself."""

    @abstractmethod
    def is_declared_on(self, force: Force) -> bool:
        """Whether an attack on its House, where it stands, waits for staff."""


def listener() -> LedgerListener:
    named: type[LedgerListener] = import_string(settings.LEDGER_LISTENER)
    return named()
