"""What duels and tourneys share at their end. Callers hold the lock."""

from django.utils import timezone

from battles.tourneys.models import Duel, Tourney
from battles.tourneys.selectors.proofs import gather_proof
from ledgers.services.tidying import disband_the_empty
from ledgers.services.undoing import undo
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.services import record_staff_action


def end(contest: Duel | Tourney, state: str, outcome: str) -> None:
    contest.state, contest.outcome = state, outcome
    contest.ended_at = contest.ended_at or timezone.now()
    contest.proof_data = contest.proof_data or gather_proof(contest)
    if isinstance(contest, Tourney):
        contest.due_at = None
    contest.save_news()


def void(contest: Duel | Tourney, actor: Member, reason: str) -> None:
    """Takes back all that it posted. It stays on the record, with its secret."""
    if postings := list(contest.postings):
        first, *later = postings
        try:
            touched = undo(first, later=later, actor=actor, reason=reason, about=contest)
        except Refusal as refusal:
            refusal.raise_if_temporary()
            raise Refusal("blocked", f"The ledgers have moved on. {refusal.message}") from None
        disband_the_empty([force.pk for force in touched])
    end(contest, contest.State.VOID, f"Void: {reason}")
    record_staff_action(actor, f"Voided {contest}", reason=reason, url=contest.get_absolute_url())
