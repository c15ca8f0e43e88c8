"""The rows that plots.txt names."""

from battles.plots.services import playing
from tests.battles.plots.plotting import opened, sealed, with_step


def rows(cast):
    plot = opened(cast)
    step = with_step(cast, plot)
    old = opened(cast)
    with_step(cast, old)
    playing.roll_step(actor=cast.staff, plot=sealed(cast, old), step=1)
    playing.reveal_plot(actor=cast.staff, plot=old)
    return {"plot": plot, "plot_step": step, "plot_outcome": step.outcomes.first(), "old_plot": old}
