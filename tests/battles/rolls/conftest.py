import pytest

from battles.rolls.services.tables import save_table


@pytest.fixture
def weather(cast):
    return save_table(actor=cast.staff, name="Weather", rows="1-25 Storm\n26-75 Grey\n76-100 Fair")
