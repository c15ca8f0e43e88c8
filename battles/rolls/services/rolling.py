"""Making rolls, from the Roll page or in a parley."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from battles.dice.derived import commitment_to, new_secret
from battles.models import Beacon, Remark, Topic
from battles.proofs.checks import digest_of
from battles.proofs.roll import derive
from battles.rolls.access import require_may_roll_as
from battles.rolls.models import IDS_IN_A_BLOCK, OutcomeTable, Roll
from battles.rolls.parley_lines import laid_out, roll_lines
from battles.rolls.selectors import made_with, series_of
from battles.rules.rolls import notation
from battles.rules.rolls.lines import Numbered, read_lines, typed_lines
from battles.services import parley
from battles.services.beacons import WAITERS, Waiter, name_round, new_beacon
from battles.services.chronicle import touch
from ledgers.models import Character, Skill
from ledgers.selectors.skills import skill_today
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_not_deleted
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock
from warroom.world.models import signed_by

ROLLS_A_MINUTE = 120


@write_lock()
def make_rolls(
    *,
    actor: Member,
    roll: str,
    character: Character | None = None,
    skill: Skill | None = None,
    table: OutcomeTable | None = None,
    phrase: str = "",
) -> list[Roll]:
    """One for each line of `roll`."""
    reread(actor, character, skill, table)
    require_not_deleted(actor)
    if character:
        require_may_roll_as(actor, character)
    elif skill:
        raise Refusal("no_character", f"Choose whose {skill} to add.", field="character")
    return _make(
        actor,
        _read(typed_lines(roll), "roll", table.dice if table else ""),
        commitment_to(phrase),
        adds=skill_today(character, skill.slug) if character and skill else 0,
        table=table,
        phrase=phrase,
        character_name=character.name if character else "",
        skill_name=skill.name if skill else "",
    )


@write_lock()
def add_post(*, actor: Member, topic: Topic, body: str) -> Remark:
    """A parley's post, with its `/roll` lines rolled. The whole post is their phrase."""
    post = parley.add_post(actor=actor, topic=topic, body=body)
    if lines := roll_lines(body):
        reread(topic)
        rolls = _make(actor, _read(lines, "body"), commitment_to(body), post=post)
        post.html = laid_out(body, rolls)
        post.save(update_fields=["html"])
    return post


def _read(lines: Iterable[Numbered], field: str, table_dice: str = "") -> list[notation.Roll]:
    try:
        return read_lines(lines, table_dice)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, field=field) from None


def _make(
    actor: Member,
    read: Sequence[notation.Roll],
    phrase_digest: str,
    *,
    adds: int = 0,
    table: OutcomeTable | None = None,
    post: Remark | None = None,
    **stated: str,
) -> list[Roll]:
    """They spend the series' secret, and commit to its next."""
    _require_within_the_rate(actor, len(read))
    topic = post.topic if post else None
    series = series_of(actor, topic if topic and topic.is_hidden else None)
    secret, made_before = series.next_secret, series.count
    series.next_secret, series.count = new_secret(), made_before + len(read)
    series.save()
    last_id, beacon, rolls = _last_id(series.topic_id or 0), new_beacon(), []
    for line, it in enumerate(read, 1):
        asked = {"expression": it.expression, "label": it.label, "skill": adds}
        roll = Roll(
            pk=last_id + line,
            series=series,
            number=made_before + line,
            line=line,
            lines=len(read),
            post=post,
            topic=topic,
            commitment=commitment_to(secret),
            secret=secret,
            beacon=beacon,
            phrase_digest=phrase_digest,
            next_commitment=commitment_to(series.next_secret),
            table=table,
            table_name=table.name if table else "",
            outcomes=table.outcomes if table else None,
            rolled_data=asked | {"handfuls": [], "total": None, "outcome": None},
            **stated,
            **signed_by(actor),
        )
        if beacon is None:
            _roll(roll, it)
        rolls.append(roll)
    if beacon:
        name_round(beacon, "roll", actor, str(rolls[0]), rolls[0].get_absolute_url(), topic)
    return Roll.objects.bulk_create(rolls)


def _roll(roll: Roll, read: notation.Roll) -> None:
    rolled = derive(
        read,
        secret=roll.secret,
        phrase_digest=roll.phrase_digest,
        member=roll.actor_name,
        number=roll.number,
        skill=roll.rolled_data["skill"],
        table=roll.outcomes.rows if roll.outcomes else (),
        signature=roll.signature,
    )
    roll.rolled_data |= rolled.model_dump(mode="json", exclude={"label"})
    roll.digest = digest_of(roll.proof_data)


def _go_on(first: Roll, beacon: Beacon) -> None:
    for roll in made_with(first):
        _roll(roll, notation.read_roll(roll.rolled_data["expression"]))
        roll.save()
    _redraw_post(first)


def _redraw_post(first: Roll) -> None:
    if post := first.post:
        if not post.removed_by:
            post.html = laid_out(post.body, made_with(first))
            post.save(update_fields=["html"])
        touch(post.topic)


def _last_id(block: int) -> int:
    start = block * IDS_IN_A_BLOCK
    taken = Roll.objects.filter(pk__range=(start, start + IDS_IN_A_BLOCK - 1))
    return taken.aggregate(last=Max("pk"))["last"] or start


def _require_within_the_rate(actor: Member, count: int) -> None:
    lately = Roll.objects.filter(actor=actor, at__gt=timezone.now() - timedelta(minutes=1))
    if lately.count() + count > ROLLS_A_MINUTE:
        message = f"A member makes at most {ROLLS_A_MINUTE} rolls a minute. Wait, then roll again."
        raise Refusal("too_fast", message, status=429)


WAITERS["roll"] = Waiter(Roll.objects.all, _go_on, _redraw_post)
