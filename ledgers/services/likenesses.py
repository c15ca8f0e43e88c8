"""A House's sigil and a character's portrait. With no picture, each is removed."""

from django.utils.text import capfirst

from ledgers.access import plays, require_holder
from ledgers.models import Character, House
from ledgers.services.characters import require_approved
from ledgers.services.records import record_if_standing_in
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.pictures.encoding import Encoded
from warroom.pictures.services import replace_picture
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action


@write_lock()
def set_sigil(*, actor: Member, house: House, picture: Encoded | None) -> None:
    require_holder(actor, house)
    reread(house)
    if replace_picture(house, "sigil", picture):
        record_if_standing_in(actor, house, f"{_done_to(picture)} the sigil", house)


@write_lock()
def set_portrait(*, actor: Member, character: Character, picture: Encoded | None) -> None:
    reread(character)
    require_may_portray(actor, character)
    if replace_picture(character, "portrait", picture) and character.player_id != actor.pk:
        summary = f"{_done_to(picture)} the portrait of {character}"
        record_staff_action(
            actor, capfirst(summary), url=character.url_in_list, house_id=character.house_id
        )
        notify([character.player], f"{actor} {summary}.", character.get_absolute_url())


def require_may_portray(actor: Member, character: Character) -> None:
    if not (actor.is_staff or plays(actor, character)):
        raise Refusal.forbidden(
            f"Only staff and the player of {character} can change the portrait."
        )
    require_approved(character)


def _done_to(picture: Encoded | None) -> str:
    return "changed" if picture else "removed"
