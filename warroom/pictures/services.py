from django.db.models import Model
from django.utils.crypto import salted_hmac

from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.pictures.encoding import Encoded
from warroom.pictures.models import Part, Picture
from warroom.world.lock import write_lock
from warroom.world.models import World
from warroom.world.services import record_staff_action


@write_lock()
def set_banner(*, actor: Member, picture: Encoded | None) -> None:
    require_staff(actor)
    if replace_picture(World.load(), "banner", picture):
        record_staff_action(actor, f"{'Changed' if picture else 'Removed'} the banner", url="/")


def replace_picture(owner: Model, field: str, new: Encoded | None) -> bool:
    """Saves the owner, and deletes the picture that it had. Says whether anything changed.

    The caller holds the lock, and has read the owner under it.
    """
    old_digest = getattr(owner, f"{field}_id")
    digest = new and _digest(owner, field, new)
    if digest == old_digest:
        return False
    setattr(owner, field, _stored(digest, new) if digest and new else None)
    owner.save()
    Picture.objects.filter(digest=old_digest).delete()
    return True


def _digest(owner: Model, field: str, new: Encoded) -> str:
    """Of the owner too, so that no two share a row; and keyed, as a portrait may be hidden."""
    use = f"{owner._meta.label}.{field} {owner.pk}"
    return salted_hmac(use, new.digest, algorithm="sha256").hexdigest()[:32]


def _stored(digest: str, new: Encoded) -> Picture:
    picture = Picture.objects.create(
        digest=digest, width=new.width, height=new.height, levels=new.levels
    )
    parts = [Part(picture=picture, name=name, content=it) for name, it in new.parts.items()]
    Part.objects.bulk_create(parts, batch_size=50)
    return picture
