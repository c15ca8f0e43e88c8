"""The world's date in the journal's download and API, and on topics and tourneys."""

import pytest

from tests.battles.tourneys.lists import Lists
from tests.cast import Api
from tests.warroom.test_world_dates import set_calendar


def test_the_journal_gains_a_field_and_a_column_only_with_a_calendar(cast, browse):
    def read():
        sheet = browse().get("/sheets/journal.csv").getvalue().decode().splitlines()
        return Api().read("journal/")["results"][0], sheet[:2]

    entry, (header, row) = read()
    assert "world_date" not in entry
    set_calendar(cast)
    dated = [f"{header},World date", f'{row},"Harvest, 298 AC"']
    assert read() == (entry | {"world_date": "Harvest, 298 AC"}, dated)


@pytest.mark.slow
def test_topics_and_tourneys_keep_the_date_that_they_happened_on(cast, time, browse):
    lists = Lists(cast)
    subjects = [cast.battle(), cast.siege(), lists.start(lists.with_both()), lists.duel()]
    set_calendar(cast, day=7)
    time.run(days=1)
    for it in subjects:
        page = browse().get(it.get_absolute_url()).text
        assert ("Frost, 298 AC" in page, " · Harvest, 298 AC" in page) == (True, True)
