"""The rows that bookkeeping.txt names."""

from ledgers.selectors.batches import Wish
from ledgers.services import batches, invitations, own_columns


def rows(cast):
    column = own_columns.add_column(
        actor=cast.staff, of="houses", name="Words", visibility="private"
    )
    own_columns.set_notes(actor=cast.staff, row=cast.tully, notes={"Words": "Family first"})
    _, batch = batches.apply_batch(
        wishes=[Wish(cast.tully, "gold", 1)], summary="+1 gold", **cast.by_staff
    )
    invitation = invitations.invite(actor=cast.staff, house=cast.tully, player="Edmure")
    return {"own_column": column, "batch": batch, "invitation": invitation}
