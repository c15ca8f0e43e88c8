"""One plot's steps and rolls, as far as a viewer may see them."""

from collections.abc import Iterator
from dataclasses import dataclass

from battles.plots import access
from battles.plots.models import Plot, Step, StepRoll
from battles.plots.selectors.plans import drafted_steps
from battles.posts.blocks import Line, Section
from battles.posts.plots import plot_sections
from battles.rules import plots as rules
from battles.rules.plot_odds import chances_of
from battles.rules.rolls.rolling import Rolled
from battles.rules.rolls.tables import spans
from battles.selectors.beacons import beacon_blocks
from warroom.accounts.viewer import Viewer
from warroom.world.models import World


@dataclass(frozen=True)
class ShownOutcome:
    id: int | None  # while it can be edited
    totals: str
    words: str
    chance: float | None
    ends_plot: bool
    effect: rules.Effect | None
    fell: bool


@dataclass(frozen=True)
class ShownStep:
    id: int | None  # while it can be edited
    number: int
    title: str
    roll: str
    skill_name: str
    skill: int
    outcomes: list[ShownOutcome]
    rolled: Rolled | None
    result: str


def steps_shown(viewer: Viewer, plot: Plot) -> list[ShownStep]:
    is_runner = access.runs(viewer.member, plot)
    if not (is_runner or plot.is_revealed):
        return []
    steps: list[tuple[Step | None, rules.Step]]
    if plot.was_sealed:
        steps = [(None, it) for it in plot.seal.plan.steps]
    else:
        steps = [(row if plot.is_open else None, it) for row, it in drafted_steps(plot)]
    rolls = {it.number: it for it in plot.rolls.all()}
    with_odds, sees_result = is_runner or World.load().shows_odds, access.sees_result(viewer)

    def shown(number: int, row: Step | None, step: rules.Step, roll: StepRoll | None) -> ShownStep:
        fallen = step.outcome_of(roll.rolled) if roll else None
        return ShownStep(
            id=row.pk if row else None,
            number=number,
            title=step.title,
            roll=step.roll,
            skill_name=step.skill_name,
            skill=step.skill,
            outcomes=list(_outcomes(row, step, fallen, with_odds=with_odds)),
            rolled=roll.rolled if roll else None,
            result=roll.result
            if roll and fallen and fallen.effect and sees_result(fallen.effect)
            else "",
        )

    return [shown(number, *it, rolls.get(number)) for number, it in enumerate(steps, 1)]


def _outcomes(
    row: Step | None, step: rules.Step, fallen: rules.Outcome | None, *, with_odds: bool
) -> Iterator[ShownOutcome]:
    ids = [it.pk for it in row.outcomes.all()] if row else None
    chances, totals = chances_of(step) if with_odds else None, spans(step.outcomes)
    for at, it in enumerate(step.outcomes):
        yield ShownOutcome(
            id=ids[at] if ids else None,
            totals=totals[at],
            words=it.outcome,
            chance=chances[at] if chances else None,
            ends_plot=it.ends_plot,
            effect=it.effect,
            fell=it == fallen,
        )


def post_of(plot: Plot) -> Iterator[Section]:
    """For a revealed plot. It has only what the proof has, so it tells of no hidden ledger."""
    seal, rolls = plot.seal, [it.rolled for it in plot.rolls.all()]
    note = "" if seal.plan.is_over_after(rolls) else "It was called off before its end."
    if plot.state == Plot.State.VOID:
        note = "Staff voided it, and took back what it had done."
    yield from plot_sections(seal.plan, rolls, note)
    yield [
        Line(f"Seal {seal.number}, published before any die: {seal.digest}"),
        *beacon_blocks(plot),
    ]
