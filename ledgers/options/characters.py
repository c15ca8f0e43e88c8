from functools import partial

from ledgers.models import Character
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option


def staff_options(viewer: Viewer, character: Character) -> list[Option]:
    if not viewer.is_staff:
        return []
    option = partial(Option, args=(character.pk,))
    if character.state == Character.State.PROPOSED:
        return [
            option("Approve", "approve-character", is_main=True, is_at_once=True),
            option("Decline", "decline-character"),
        ]
    dead = "" if character.is_living else f"{character} is dead."
    return [
        option("Edit", "edit-character"),
        option("Set ratings", "set-ratings"),
        option("Wound or maim", "injure-character", why_not=dead),
    ]
