"""A revealed plot, for a post."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from battles.posts.blocks import Block, Heading, Line, Section, Strong
from battles.posts.rolls import roll_blocks
from battles.rules.plots import Outcome, Plan, Step
from battles.rules.rolls.rolling import Rolled
from battles.rules.rolls.tables import spans


def plot_sections(plan: Plan, rolls: Sequence[Rolled], note: str = "") -> Iterator[Section]:
    yield [
        Heading(f"A plot revealed: {plan.title}"),
        Line(_who(plan)),
        *[Strong(note)] * bool(note),
    ]
    for number, (step, rolled) in enumerate(zip_longest(plan.steps, rolls), 1):
        yield [Heading(f"Step {number}: {step.title}"), *_step_blocks(step, rolled)]


def _who(plan: Plan) -> str:
    agent = f", through {plan.agent}" if plan.agent else ""
    targets = " and the House ".join(
        map(str, filter(None, (plan.target_character, plan.target_house)))
    )
    return f"By {plan.plotter}{agent}{f', against {targets}' if targets else ''}."


def _step_blocks(step: Step, rolled: Rolled | None) -> Iterator[Block]:
    for span, outcome in zip(spans(step.outcomes), step.outcomes, strict=True):
        yield Line(f"{span}: {outcome.outcome}{_what_follows(outcome)}")
    if rolled:
        yield from roll_blocks(rolled, step.skill_name)
    else:
        skill = f", {step.skill_name} {step.skill:+}" if step.skill_name else ""
        yield Line(f"{step.roll}{skill}: never rolled")


def _what_follows(outcome: Outcome) -> str:
    parts = [*filter(None, [outcome.effect, "the plot ends" * outcome.ends_plot])]
    return f" ({'; '.join(map(str, parts))})" if parts else ""
