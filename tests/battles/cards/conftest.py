import pytest

from battles.cards import painting
from tests.battles.tourneys.conftest import lists  # noqa: F401


@pytest.fixture
def painted(monkeypatch):
    """The SVG of each card that has been painted, in order."""
    drawings, paint = [], painting.paint
    monkeypatch.setattr(painting, "paint", lambda svg: drawings.append(svg) or paint(svg))
    return drawings
