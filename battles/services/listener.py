"""What the battles do when the ledgers change."""

from collections.abc import Collection
from datetime import datetime

from battles.models import Declaration, Wait
from battles.services import captains, champions, deadlines, declarations, starvation, tallies
from ledgers.listener import LedgerListener
from ledgers.models import Blockade, Force, House
from warroom.accounts.models import Member
from warroom.world.lock import one_slice


class BattlesListener(LedgerListener):
    def ledgers_edited(self, actor: Member | None, houses: Collection[House] = ()) -> None:
        tallies.redraw_waiting_tallies(actor, houses=houses)
        champions.stand_down_the_unfit(actor)

    def holders_changed(self, actor: Member, house: House) -> None:
        captains.replace_departed_captains(actor, house)

    def house_renamed(self, house: House, old_name: str) -> None:
        tallies.note_renaming(house, old_name)

    def blockade_day_ended(self, blockade: Blockade, dead: int, at: datetime) -> None:
        starvation.on_day_ended(blockade, dead, at)

    def clock_beat(self) -> None:
        with one_slice(routine=[Wait]):
            champions.stand_down_the_unfit(None)
            deadlines.count_waits()
        with one_slice(routine=[]):
            declarations.lapse_stale_declarations()

    def is_declared_on(self, force: Force) -> bool:
        pending = Declaration.objects.filter(state=Declaration.State.PENDING)
        return pending.filter(place=force.place, target__house=force.house).exists()
