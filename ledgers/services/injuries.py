"""Wounds, maimings and deaths outside a battle. These are steps of services that hold the lock."""

from ledgers.models import Character, Injury, Resource
from ledgers.services.characters import kill
from ledgers.services.journal import Journal
from ledgers.services.tidying import disband_the_empty
from warroom.core.contest_rulings import ContestRulings
from warroom.core.words import counted
from warroom.notices.services import notify
from warroom.world.lock import reread
from warroom.world.models import World


def harm(
    journal: Journal, character: Character, fate: str, rulings: ContestRulings, where: str = ""
) -> None:
    """`fate` is `unhurt`, `wounded`, `maimed` or `dead`. `where` is like `in a duel`."""
    reread(character)
    if fate == "unhurt" or not character.is_living:
        return
    if fate == "dead":
        force = character.force_id
        kill(journal, character, f"is killed {where}".strip())
        disband_the_empty([force or 0])
        return
    if fate == "maimed":
        injury, lasts = Injury(penalty=rulings.maiming_penalty), "good"
    else:
        heals_after = World.load().day + rulings.wound_days
        injury = Injury(penalty=rulings.wound_penalty, heals_after=heals_after)
        lasts = counted(rulings.wound_days, "day")
    injury.character = character
    injury.save()
    journal.set(injury, stands=True)
    news = f"{character} is {fate} {where}".strip()
    news += f": {injury.penalty} off every skill for {lasts}"
    if character.house:
        journal.note(character.house, news, Resource.CHARACTERS)
    notify([character.player], f"{news}.", journal.posting.url or character.get_absolute_url())


def tell_of_healing(day: int) -> None:
    """A wound stops counting by itself once its last day has ended."""
    healed = Injury.objects.filter(heals_after=day, stands=True).exclude(character__state="dead")
    for wound in healed.select_related("character__player"):
        notify([wound.character.player], f"{wound} has healed.", wound.get_absolute_url())
