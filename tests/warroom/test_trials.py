import pytest

from warroom.world.models import World
from warroom.world.trials import trial


@pytest.mark.parametrize(("is_kept", "name"), [(False, "Warroom"), (True, "Westeros")])
def test_a_trial_sees_its_own_writes_and_leaves_them_only_if_kept(db, is_kept, name):
    World.objects.update(day=7)
    with trial() as tried:
        World.objects.update(name="Westeros")
        assert World.load().name == "Westeros"
        tried.is_kept = is_kept
    assert (World.load().name, World.load().day) == (name, 7)


def test_a_trial_that_is_left_by_a_return_is_rolled_back(db):
    def renamed():
        with trial():
            return World.objects.update(name="Westeros")

    assert (renamed(), World.load().name) == (1, "Warroom")
