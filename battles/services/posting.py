"""Posting what an engagement cost to the ledgers."""

from django.utils import timezone

from battles.models import Engagement
from battles.rules.dragons import flying
from battles.rules.roster import losses_by_force
from battles.rules.sides import SIDES, Side
from battles.rules.state import State
from battles.selectors.proofs import gather_proof
from ledgers.models import Cause, Dragon, Force, Resource, Toll
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.notices.services import notify_staff


def open_settlement(engagement: Engagement, actor: Member | None, outcome: str) -> Journal:
    """The journal refuses a second posting from the same source, whatever else goes wrong."""
    source = f"engagement:{engagement.pk}"
    journal = Journal(
        Cause.BATTLE,
        actor=actor,
        about=engagement,
        reason=outcome,
        source=source,
        revision=engagement.revision,
    )
    engagement.stage, engagement.settled_at = Engagement.Stage.SETTLED, timezone.now()
    engagement.outcome = outcome
    engagement.save()
    return journal


def publish_proof(engagement: Engagement) -> None:
    """Once the losses are posted."""
    engagement.proof_data = gather_proof(engagement)
    engagement.save()


def open_phase_posting(battle: Engagement, actor: Member) -> Journal:
    """For a change of shape. It has a source, and so is posted once, only if turns were fought."""
    last = battle.next_turn - 1
    if last < battle.sheet.first_turn:
        return Journal(Cause.BATTLE, actor=actor, about=battle)
    return Journal(
        Cause.BATTLE,
        actor=actor,
        about=battle,
        reason=f"The losses up to turn {last}",
        source=f"engagement:{battle.pk}:turn:{last}",
        revision=battle.revision,
    )


def post_phase(journal: Journal, battle: Engagement) -> None:
    """The losses since the battle began or last changed shape, unless they are posted already."""
    sheet = battle.sheet
    if sheet.end_state_data is None and battle.next_turn > sheet.first_turn:
        post_losses(journal, battle, battle.state)


def post_losses(journal: Journal, engagement: Engagement, state: State) -> None:
    sheet = engagement.sheet
    sheet.end_state_data = state.model_dump(mode="json")
    sheet.save()
    died = "drowned" if sheet.tally.kind == "naval" else "fell in battle"
    for side in SIDES:
        losses = losses_by_force(sheet.tally, sheet.roster, state, side)
        for pk, force in Force.objects.in_bulk(losses.men).items():
            journal.change(
                force, Resource.SHIPS, -losses.ships.get(pk, 0), detail="sunk", toll=Toll.DEAD
            )
            journal.change(force, Resource.MEN, -losses.men[pk], detail=died, toll=Toll.DEAD)
        _post_downed_dragons(journal, engagement, state, side)


def _post_downed_dragons(
    journal: Journal, engagement: Engagement, state: State, side: Side
) -> None:
    sheet, url = engagement.sheet, engagement.get_absolute_url()
    still_flying = flying(sheet.tally, state, side)
    for position, dragon_id in enumerate(sheet.roster.sides[side].dragon_ids):
        if position in still_flying:
            continue
        dragon = Dragon.objects.get(pk=dragon_id)
        if dragon.state == Dragon.State.DEAD:
            continue  # a replay, after staff recorded its fate
        journal.set(dragon, state=Dragon.State.WOUNDED)
        Dragon.objects.filter(pk=dragon_id).update(awaits_fate=True)
        journal.note(
            dragon.house, f"{dragon} is shot down", Resource.DRAGONS, dragon.force, Toll.DEAD
        )
        notify_staff(f"{dragon} is shot down. Is it wounded or dead?", url)
