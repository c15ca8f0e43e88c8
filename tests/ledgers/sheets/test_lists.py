import pytest

from ledgers.sheets.lists import read_list, totals
from tests.cast import refused

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "text",
    [
        "40 pikes\n30 bows\nGrand total: 70",
        "40 pikes\n30 bows\n70 men in total",
        "40 pikes\n30 bows\n**Total strength** - 70",
        "40 pikes\n30 bows\n= 70",
        "40 pikes\n30 bows\nAltogether 70",
        "25 pikes\n15 bows\nFoot subtotal: 40\n30 lances\nHorse total: 30\nTOTALS: 70",
        "Total: 70\n40 pikes\n30 bows",
        "70 men in total",
    ],
)
def test_no_total_is_counted_twice(text):
    assert totals(read_list(text)) == {"men": 70}


@pytest.mark.parametrize(
    "text", ["40 pikes\nGrand total: 41", "Total: 41\n40 pikes", "9 ships\nTotal: 9"]
)
def test_a_wrong_total(text):
    with refused("bad_total"):
        read_list(text)


@pytest.mark.parametrize(
    ("line", "resource"),
    [
        ("6 rations", "food"),
        ("6 scorpions on carts", "scorpions"),
        ("6 warships", "ships"),
        ("6 ships Greyjoy", "ships"),
        ("6 gold dragons", "gold"),
        ("6 gold cloaks", "men"),
        ("6 Dragon Guards", "men"),
        ("Red Dragons: 6 men", "men"),
    ],
)
def test_what_a_line_counts(line, resource):
    assert totals(read_list(line)) == {resource: 6}


@pytest.mark.parametrize(
    "line",
    [
        *("3 dragons", "1 large dragon (Ash)", "Dragons: 3", "2 dragons Ash and Ember"),
        *("8 captives", "90 smallfolk", "2 commanders", "4 prisoners of war"),
        *("2x 300 archers", "300 archers x2", "5 thousand men", "50% of the garrison"),
    ],
)
def test_what_is_not_so_many_men_is_refused(line):
    with refused("bad_line", "Line 2"):
        read_list(f"40 pikes\n{line}")
