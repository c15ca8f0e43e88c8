"""A plot's steps as the rules read them."""

from django.db.models import Q, QuerySet

from battles.plots.models import Outcome, Plot, Step
from battles.rules import plots as rules
from ledgers.models import Character, House
from ledgers.selectors.skills import penalties_of

PLAIN_COVER = "By staff's ruling"


def drafted_steps(plot: Plot) -> list[tuple[Step, rules.Step]]:
    """Each with the skill that it would have if it were sealed now."""
    named = ("character", "from_house", "to_house", "good")
    rows = plot.steps.select_related("skill").prefetch_related(*(f"outcomes__{it}" for it in named))
    agent = plot.agent
    penalty = penalties_of([agent])[agent.pk] if agent else 0
    return [
        (
            it,
            rules.Step(
                title=it.title,
                roll=it.roll,
                skill_name=it.skill.name if it.skill else "",
                skill=agent.skills.get(it.skill.slug, 0) - penalty if agent and it.skill else 0,
                outcomes=tuple(map(_outcome, it.outcomes.all())),
            ),
        )
        for it in rows
    ]


def drafted_plan(plot: Plot) -> rules.Plan:
    return rules.Plan(
        title=plot.title,
        plotter=plot.plotter.username,
        agent=_known(plot.agent),
        target_house=_known(plot.target_house),
        target_character=_known(plot.target_character),
        steps=tuple(step for _, step in drafted_steps(plot)),
    )


def characters_at_stake(plot: Plot) -> QuerySet[Character]:
    """The living whom an effect can fall on: the target's and the plotter's."""
    named = Q(pk__in=[*filter(None, (plot.agent_id, plot.target_character_id))])
    theirs = Q(house__in=[*filter(None, [plot.target_house_id])]) | Q(player=plot.plotter_id)
    return living_characters().filter(named | theirs)


def living_characters() -> QuerySet[Character]:
    return Character.objects.filter(state__in=(Character.State.FREE, Character.State.CAPTIVE))


def _outcome(row: Outcome) -> rules.Outcome:
    return rules.Outcome(
        up_to=row.up_to, outcome=row.words, ends_plot=row.ends_plot, effect=_effect(row)
    )


def _effect(row: Outcome) -> rules.Effect | None:
    if row.effect == Outcome.Effect.NONE:
        return None
    return rules.Effect(
        kind=row.effect,
        character=_known(row.character),
        from_house=_known(row.from_house),
        to_house=_known(row.to_house),
        good=row.good.slug if row.good else "",
        good_name=row.good.name if row.good else "",
        amount=row.amount or 0,
        waits_for_reveal=bool(row.good and row.to_house and row.waits_for_reveal),
        cover=row.cover or PLAIN_COVER,
    )


def _known(row: Character | House | None) -> rules.Known | None:
    return rules.Known(id=row.pk, name=row.name) if row else None
