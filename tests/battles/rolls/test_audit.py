import json

import pytest

from battles.dice.derived import commitment_to
from battles.rolls.models import Outcomes, Roll, Series
from battles.rolls.services.rolling import make_rolls
from tests.audited import faults
from tests.commands import succeed


@pytest.fixture
def _rolled(cast, weather):
    for lines in ("d6 One", "d6\nd6", "d6", "d6\nd6"):
        make_rolls(actor=cast.ned, roll=lines, table=weather)


def change_result(number, **changes):
    roll = Roll.objects.get(number=number)
    Roll.objects.filter(number=number).update(rolled_data=roll.rolled_data | changes)


HARM = {
    "its proof does not verify": lambda: change_result(1, total=99),
    "not the one that was published": lambda: change_result(1, label="Two"),
    "is damaged": lambda: Roll.objects.filter(number=1).update(rolled_data={}),
    "roll 4 should come before it": lambda: Roll.objects.filter(number=4).delete(),
    "should have 6 rolls, but ends at 5": lambda: Roll.objects.filter(number=6).delete(),
    "its next secret is not": lambda: Series.objects.update(next_secret="chosen"),
    "does not share the secret": lambda: Roll.objects.filter(number=3).update(phrase_digest="0"),
    "not those that staff saved": lambda: Outcomes.objects.update(rows_data=[]),
}


@pytest.mark.usefixtures("_rolled")
@pytest.mark.parametrize("words", HARM)
def test_the_audit_finds(words):
    assert faults() == []
    HARM[words]()
    assert words in "\n".join(faults())


def test_the_audit_finds_a_sound_roll_under_a_swapped_secret(cast):
    make_rolls(actor=cast.ned, roll="d6")
    Series.objects.update(next_secret="chosen")
    (roll,) = make_rolls(actor=cast.ned, roll="d6")
    assert roll.commitment == commitment_to("chosen")
    (fault,) = faults()
    assert fault.endswith("its secret is not the one that the roll before it committed to.")


ROLL_AND_PRINT = """
import json
from battles.rolls.models import OutcomeTable
from battles.rolls.services import rolling, tables
from warroom.accounts.models import Member

ned, _ = Member.objects.get_or_create(username="ned", is_staff=True)
table = OutcomeTable.objects.first() or tables.save_table(actor=ned, name="Sky", rows="Rain\\nSun")
print(json.dumps(rolling.make_rolls(actor=ned, roll="Café\\n+1", table=table)[-1].proof_data))
"""


@pytest.mark.slow
def test_a_restored_site_goes_on_with_the_chain(migrated, tmp_path, tmp_path_factory):
    def roll_in(folder):
        return json.loads(succeed("shell", "-v0", "-c", ROLL_AND_PRINT, folder=folder))

    before, restored = roll_in(tmp_path), tmp_path_factory.mktemp("restored")
    succeed("backup", tmp_path / "backup", folder=tmp_path)
    succeed("restore", tmp_path / "backup", folder=restored)
    after = roll_in(restored)
    assert (after["number"], after["commitment"]) == (4, before["next_commitment"])
    assert "no fault" in succeed("audit", folder=restored)
    (restored / "proof.json").write_text(json.dumps(after))
    assert "ned's roll 4" in succeed("verify", restored / "proof.json", folder=restored)
