"""Posting what an engagement cost to the ledgers."""

from collections import Counter

from django.utils import timezone

from battles.models import Engagement
from battles.rules.baggage import Goods, goods_lost
from battles.rules.dragons import flying
from battles.rules.roster import losses_by_force
from battles.rules.sides import SIDES
from battles.rules.state import State
from battles.selectors.proofs import gather_proof, posted_losses, postings_of
from ledgers.models import Cause, Dragon, Entry, Force, Resource, Toll
from ledgers.services.effects import Effects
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
    mark_settled(engagement, outcome)
    return journal


def mark_settled(engagement: Engagement, outcome: str) -> None:
    engagement.stage, engagement.outcome = Engagement.Stage.SETTLED, outcome
    engagement.settled_at = engagement.settled_at or timezone.now()
    engagement.save()


def publish_proof(engagement: Engagement) -> None:
    """Once the losses are posted."""
    engagement.proof_data = gather_proof(engagement)
    engagement.save()


def open_phase_posting(battle: Engagement, actor: Member | None) -> Journal:
    """For a change of shape. It has a source, and so is posted once, only if turns were fought."""
    last = battle.next_turn - 1
    if last < battle.tally_version.first_turn:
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
    if close_phase(battle):
        post_losses(journal, battle)


def close_phase(battle: Engagement) -> bool:
    """From here its losses are due. False if it had no turn, or was closed already."""
    drawn = battle.tally_version
    if drawn.end_state_data is not None or battle.next_turn == drawn.first_turn:
        return False
    close_with(battle, battle.state)
    return True


def close_with(engagement: Engagement, state: State) -> None:
    """Says how its present tally's sides were left."""
    drawn = engagement.tally_version
    drawn.end_state_data = state.model_dump(mode="json")
    drawn.save()


def post_losses(journal: Journal, engagement: Engagement) -> None:
    """Those of every tally that is closed, as far as they are not yet posted."""
    post_unposted_losses(journal, engagement)
    if (drawn := engagement.tallies.last()) and drawn.end_state_data:
        state = State.model_validate(drawn.end_state_data)
        post_downed_dragons(journal, engagement, downed_dragons(engagement, state))


def losses_due(engagement: Engagement) -> Counter[tuple[int, str]]:
    """By force and resource, over every phase that has closed."""
    due: Counter[tuple[int, str]] = Counter()
    for drawn in engagement.tallies.filter(end_state_data__isnull=False):
        state = State.model_validate(drawn.end_state_data)
        for side in SIDES:
            losses = losses_by_force(drawn.tally, drawn.roster, state, side)
            for pk in sorted(losses.men):
                due[pk, Resource.SHIPS.value] += losses.ships.get(pk, 0)
                due[pk, Resource.MEN.value] += losses.men[pk]
    return due


def goods_due(engagement: Engagement) -> Goods:
    """Those that share their forces' losses, over every phase that has closed."""
    due: Goods = Counter()
    for drawn in engagement.tallies.filter(end_state_data__isnull=False):
        state = State.model_validate(drawn.end_state_data)
        due.update(goods_lost(drawn.tally, drawn.roster, state))
    return due


def post_unposted_losses(journal: Journal, engagement: Engagement) -> None:
    due = losses_due(engagement)
    for pk, resource, change in posted_losses(engagement).values_list(
        "force", "resource", "change"
    ):
        due[pk, resource] += change
    forces = Force.objects.in_bulk(pk for pk, _ in due)
    for (pk, resource), lost in due.items():
        how = "sunk" if resource == Resource.SHIPS else engagement.nature.how_men_die
        detail = how if lost > 0 else f"undoes “{how}”"
        journal.change(forces[pk], resource, -lost, detail=detail, toll=Toll.DEAD)
    _post_unposted_goods(journal, engagement)


def _post_unposted_goods(journal: Journal, engagement: Engagement) -> None:
    due = goods_due(engagement)
    posted = Entry.objects.filter(posting__in=postings_of(engagement), toll=Toll.DEAD)
    goods = posted.exclude(resource__in=Resource.values)
    for pk, slug, change in goods.values_list("force", "resource", "change"):
        due[pk, slug] += change
    forces = Force.objects.in_bulk(pk for pk, _ in due)
    for (pk, slug), lost in due.items():
        # Some may have been eaten or paid away since the tally was drawn.
        change = -min(lost, forces[pk].amounts.get(slug, 0))
        detail = "lost in the fighting" if change < 0 else "undoes “lost in the fighting”"
        journal.change(forces[pk], slug, change, detail=detail, toll=Toll.DEAD)


def downed_dragons(engagement: Engagement, state: State | None = None) -> set[int]:
    """Those of the present tally."""
    drawn, state = engagement.tally_version, state or engagement.state
    return {
        pk
        for side in SIDES
        for position, pk in enumerate(drawn.roster.sides[side].dragon_ids)
        if position not in flying(drawn.tally, state, side)
    }


def post_downed_dragons(journal: Journal, engagement: Engagement, downed: set[int]) -> None:
    if downed:
        downed = downed - Effects.of(postings_of(engagement)).ids_with_changed("dragon", "state")
    for dragon in Dragon.objects.filter(pk__in=downed).exclude(state=Dragon.State.DEAD):
        journal.set(dragon, state=Dragon.State.WOUNDED)
        Dragon.objects.filter(pk=dragon.pk).update(awaits_fate=True)
        journal.note(
            dragon.house, f"{dragon} is shot down", Resource.DRAGONS, dragon.force, Toll.DEAD
        )
        notify_staff(f"{dragon} is shot down. Is it wounded or dead?", journal.posting.url)
