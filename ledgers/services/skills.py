"""The skills that staff define, and each character's ratings in them."""

from collections.abc import Iterable, Mapping

from ledgers.models import Character, Resource, Skill
from ledgers.models.skills import MAX_CAP, MAX_SKILLS
from ledgers.selectors.headings import CHARACTER_HEADINGS, heading_key, heading_keys, skill_headings
from ledgers.services.adjustments import open_adjustment
from ledgers.services.characters import require_approved
from ledgers.services.records import free_slug, record_edit, save_changes
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock

_NAMED_IN_A_REFUSAL = 10


@write_lock()
def save_skill(
    *, actor: Member, name: str, cap: int, skill: Skill | None = None, reason: str = ""
) -> Skill:
    """A new name keeps the slug, and so the ratings."""
    require_staff(actor)
    reread(skill)
    if skill is None and Skill.objects.count() >= MAX_SKILLS:
        raise Refusal("past_limit", f"A realm has at most {MAX_SKILLS} skills. Remove one first.")
    skill = skill or Skill(slug=free_slug(Skill, name))
    _require_own_column(skill, name)
    _require_room_under(skill, cap)
    if changes := save_changes(skill, {"name": name, "cap": cap}):
        record_edit(actor, f"Skill {skill}: {changes}", skill, reason)
    return skill


@write_lock()
def remove_skill(*, actor: Member, skill: Skill, reason: str) -> None:
    """Every rating in it goes too."""
    require_staff(actor)
    reread(skill)
    if skill.is_standard:
        raise Refusal("needed", f"Contests read {skill}, so it can be renamed but not removed.")
    journal = open_adjustment(actor, reason)
    for character in Character.objects.filter(skills__has_key=skill.slug).select_related("house"):
        rating = character.skills.pop(skill.slug)
        character.save(update_fields=["skills"])
        if character.house:
            detail = f"{character}: {skill} {rating} is removed with the skill"
            journal.note(character.house, detail, Resource.CHARACTERS)
    record_edit(actor, f"Removed the skill {skill}", skill, reason)
    skill.delete()


@write_lock()
def set_ratings(
    *, actor: Member, character: Character, ratings: Mapping[str, int], reason: str
) -> None:
    """By slug. A skill that is left out keeps its rating."""
    journal = open_adjustment(actor, reason)
    reread(character)
    if not (changes := rate(character, ratings, Skill.objects.all())):
        raise Refusal("no_change", "That would change no rating.", field="ratings")
    character.save(update_fields=["skills"])
    if character.house:
        journal.note(character.house, f"{character}: {changes}", Resource.CHARACTERS)
    record_edit(actor, f"Character {character}: {changes}", character, reason)
    news = f"Staff rated {character}: {changes}. {reason}"
    notify([character.player], news, character.get_absolute_url(), but=actor)


def rate(character: Character, ratings: Mapping[str, int], skills: Iterable[Skill]) -> str:
    """Changes the ratings without saving them, and says in words what changed."""
    by_slug, changes = {it.slug: it for it in skills}, []
    for slug, rating in ratings.items():
        if (skill := by_slug.get(slug)) is None:
            message = f"There is no skill {slug!r:.40}. The skills are {listed(by_slug)}."
            raise Refusal("no_such_skill", message, field="ratings")
        if not 0 <= rating <= skill.cap:
            message = f"{skill} runs from 0 to {skill.cap}, so it cannot be {rating:,}."
            raise Refusal("over_the_cap", message, field="ratings")
        if rating != (before := character.skills.get(slug, 0)):
            changes.append(f"{skill} {before} → {rating}")
    if changes:
        require_approved(character)
        character.skills = {slug: it for slug, it in {**character.skills, **ratings}.items() if it}
    return ", ".join(changes)


def _require_own_column(skill: Skill, name: str) -> None:
    """Or the sheet of characters could not be read back."""
    if not heading_key(name):
        raise Refusal("bad_name", "A skill's name needs a letter or a digit.", field="name")
    headings = heading_keys(skill_headings(name))
    if headings & heading_keys(CHARACTER_HEADINGS):
        message = f"“{name}” already heads a column of the sheet of characters. Choose another."
        raise Refusal("name_taken", message, field="name")
    for other in Skill.objects.exclude(pk=skill.pk):
        if headings & heading_keys(skill_headings(other.name)):
            message = f"There is already a skill called {other}."
            raise Refusal("name_taken", message, field="name")


def _require_room_under(skill: Skill, cap: int) -> None:
    if not 1 <= cap <= MAX_CAP:
        raise Refusal("bad_cap", f"A cap is from 1 to {MAX_CAP}.", field="cap")
    rated = Character.objects.filter(skills__has_key=skill.slug).values_list("name", "skills")
    above = [f"{name} ({it[skill.slug]})" for name, it in rated if it[skill.slug] > cap]
    if above:
        named, more = above[:_NAMED_IN_A_REFUSAL], len(above) - _NAMED_IN_A_REFUSAL
        who = listed([*named, f"{more:,} more"] if more > 0 else named)
        message = f"A cap of {cap} is below the rating of {who}. Lower the ratings first."
        raise Refusal("over_the_cap", message, field="cap")
