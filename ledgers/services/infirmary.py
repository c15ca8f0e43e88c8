"""Staff wounding, maiming and healing a character by hand."""

from ledgers.models import Character, Injury, Resource
from ledgers.services.adjustments import open_adjustment
from ledgers.services.characters import require_approved
from ledgers.services.injuries import harm
from ledgers.services.records import record_edit
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.models import World


@write_lock()
def injure(*, actor: Member, character: Character, fate: str, reason: str) -> Injury:
    """`fate` is `wounded` or `maimed`. A death is recorded by editing the character."""
    journal = open_adjustment(actor, reason)
    reread(character)
    require_approved(character)
    if fate not in ("wounded", "maimed"):
        raise Refusal("invalid", "An injury is a wound or a maiming.", field="fate")
    if not character.is_living:
        raise Refusal("dead", f"{character} is dead.")
    harm(journal, character, fate, World.load().contest_rulings)
    record_edit(actor, f"Character {character}: {fate}", character, reason)
    return character.injuries.latest("pk")


@write_lock()
def heal(*, actor: Member, injury: Injury, reason: str) -> None:
    """A maiming too, which nothing else lifts."""
    journal = open_adjustment(actor, reason)
    reread(injury)
    if not injury.is_felt_on(World.load().day):
        raise Refusal.stale(f"{injury} has already healed.")
    journal.set(injury, stands=False)
    character, news = injury.character, f"{injury} is healed"
    if character.house:
        journal.note(character.house, news, Resource.CHARACTERS)
    record_edit(actor, f"Healed {injury}", character, reason)
    notify([character.player], f"{news}. {reason}", character.get_absolute_url(), but=actor)
