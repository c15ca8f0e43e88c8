"""Taking abusive words off a roll."""

from battles.models import Remark
from battles.proofs.checks import digest_of
from battles.rolls.models import Roll
from battles.rolls.parley_lines import laid_out, lines_of, roll_lines
from battles.rolls.selectors import made_with
from battles.services.chronicle import touch
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action


@write_lock()
def strike_words(*, actor: Member, roll: Roll, reason: str) -> None:
    """Its label and phrase are erased. Its number, dice and total stay, and still verify."""
    require_staff(actor)
    reread(roll)
    if not roll.has_words:
        raise Refusal.stale(f"{roll} has no label or phrase to strike out.")
    roll.rolled_data |= {"label": ""}
    roll.phrase, roll.struck_by, roll.strike_reason = None, actor.username, reason
    if roll.is_rolled:
        roll.digest_before_striking = roll.digest
        roll.digest = digest_of(roll.proof_data)
    roll.save()
    if roll.post and not roll.post.removed_by:
        _strike_from(roll.post, roll)
    url = roll.get_absolute_url()
    summary = f"Struck out the words of {roll}"
    record_staff_action(actor, summary, reason=reason, url=url, topic_id=roll.topic_id)
    news = f"Staff struck out the words of your roll {roll.number}. {reason}"
    notify([roll.actor], news, url, but=actor)


def _strike_from(post: Remark, roll: Roll) -> None:
    reread(post)
    lines, (number, typed) = lines_of(post.body), roll_lines(post.body)[roll.line - 1]
    indent = typed[: typed.index("/")]  # which decides where a list or its code block ends
    lines[number - 1] = f"{indent}/roll {roll.rolled_data['expression']}"
    post.body = "\n".join(lines)
    post.html = laid_out(post.body, made_with(roll))
    post.save(update_fields=["body", "html"])
    touch(post.topic)
