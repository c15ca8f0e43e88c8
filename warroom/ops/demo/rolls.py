"""The demo's outcome tables, and some rolls."""

from battles.models import Topic
from battles.rolls.selectors import characters_played_by
from battles.rolls.services.rolling import add_post, make_rolls
from battles.rolls.services.tables import save_table
from ledgers.models import Skill
from warroom.ops.demo.realm import Realm

WEATHER = """\
1-10 A storm: no ship leaves port, and the roads are mud
11-35 Rain and a cold wind
36-80 Grey, but dry
81-100 Clear skies and a fair wind"""
BIRTHS = """\
2 The child is stillborn
3-4 A hard birth: the child lives, and the mother is abed for a month
5-11 A healthy child
12 Twins"""
RUMOURS = """\
Sellswords have been seen on the kingsroad
The Iron Bank has sent an envoy
A red comet hangs over the sea
Wolves are bolder than any old man remembers
The harvest in the Reach is the best in ten years
A hedge knight claims to have seen a dragon"""


def play(realm: Realm) -> None:
    weather = save_table(actor=realm.staff, name="Weather", rows=WEATHER)
    births = save_table(actor=realm.staff, name="Births", rows=BIRTHS, dice="2d6")
    save_table(actor=realm.staff, name="Rumours", rows=RUMOURS)

    make_rolls(actor=realm.staff, roll="-10 Autumn on the Narrow Sea", table=weather)
    make_rolls(actor=realm.reader, roll="Lady Frey's child", table=births, phrase="ravens")
    make_rolls(actor=realm.reader, roll="d2 Boy or girl\n4d6kh3 The child's health")
    make_rolls(
        actor=realm.stark,
        roll="2d20kh1 Sparring in the yard",
        character=characters_played_by(realm.stark).first(),
        skill=Skill.objects.get(slug="arms"),
        phrase="winter is coming",
    )
    under_way = Topic.objects.filter(state=Topic.State.FIGHTING, is_hidden=False)
    for topic in under_way.filter(parties__captain=realm.lannister).order_by("pk")[:1]:
        body = "My outriders sweep the woods.\n/roll 2d20kh1 + 3 Spotting the ambush"
        add_post(actor=realm.lannister, topic=topic, body=body)
