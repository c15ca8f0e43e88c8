"""Actions on things that may be hidden from the member who asks."""

from ledgers.access import (
    require_holder,
    sees_ledger,
    visible_deals,
    visible_forces,
    visible_movements,
)
from ledgers.models import Castle, Deal, Force, House, Movement, Petition
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Action, Subject


class LedgerAction(Action[Subject]):
    def is_visible(self) -> bool:
        viewer, subject = Viewer(self.actor), self.subject
        match subject:
            case Force():
                return visible_forces(viewer).contains(subject)
            case Movement():
                return visible_movements(viewer).contains(subject)
            case Deal():
                return visible_deals(viewer).contains(subject)
            case Castle() | Petition():
                return sees_ledger(viewer, subject.house)
        return True


class HolderAction(Action[House]):
    model = House

    def permit(self) -> None:
        require_holder(self.actor, self.subject)
