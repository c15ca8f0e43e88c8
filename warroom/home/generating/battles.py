"""The generated realm's battles: real turns and proofs, with none of the asking and telling."""

from itertools import cycle
from random import Random

from battles.dice.derived import commitment_to
from battles.models import Confirmation, Engagement, Participant, Party, TallyVersion, Topic, Turn
from battles.rules.engine import play_turn
from battles.rules.roster import Roster, RosterLine, SideRoster, losses_by_force
from battles.rules.sides import SIDES, Ending, Side
from battles.rules.state import start
from battles.rules.tally import Tally
from battles.selectors.proofs import gather_proof
from ledgers.models import Cause, Claim, Force, Movement, Toll
from warroom.home.generating.houses import Seat, saved
from warroom.home.generating.scribe import Scribe
from warroom.notices.models import Notice
from warroom.world.models import StaffLogEntry, signed_by
from warroom.world.rulings import Rulings

TURNS = 5
# The open battles have a small unit, so that they last through a benchmark.
_LONG_BATTLE = Rulings(unit_percent=1)

Sides = dict[Side, Seat]


class Campaign:
    def __init__(self, scribe: Scribe, seats: list[Seat], luck: Random) -> None:
        self._scribe, self._luck = scribe, luck
        pairs = zip(seats[::2], seats[1::2], strict=True)
        self._feuds = cycle(dict(zip(SIDES, it, strict=True)) for it in pairs)

    def fight(self, count: int) -> None:
        """Each ends in the attacker's retreat."""
        settled = []
        for _ in range(count):
            battle, sheet = self._begin(sides := next(self._feuds), Rulings())
            self._settle(battle, sheet, sides)
            settled.append(battle)
        self._scribe.flush()
        for battle in settled:
            battle.proof_data = gather_proof(battle)
            battle.save()

    def leave_open(self, count: int) -> None:
        for _ in range(count):
            battle, _sheet = self._begin(sides := next(self._feuds), _LONG_BATTLE)
            topic, url = battle.topic, battle.get_absolute_url()
            topic.claim = Claim.objects.create(
                label=topic.title, url=url, topic_id=topic.pk, is_fighting=True
            )
            topic.save()
            battle.save()
            armies = Force.objects.filter(pk__in=[it.army.pk for it in sides.values()])
            armies.update(claim=topic.claim, place=topic.place)

    def _begin(self, sides: Sides, rulings: Rulings) -> tuple[Engagement, TallyVersion]:
        place, signed = sides["defender"].field, signed_by(self._scribe.staff)
        signed["at"] = self._scribe.now
        topic = Topic.objects.create(
            kind=Topic.Kind.FIELD,
            title=f"The battle of {place}",
            place=place,
            state=Topic.State.FIGHTING,
            settings=rulings.model_dump(),
            next_secret=self._secret(),
            **signed,
        )
        battle = topic.engagements.create(
            number=1,
            kind=Engagement.Kind.FIELD,
            stage=Engagement.Stage.FIGHTING,
            settings=topic.settings,
            secret=(secret := self._secret()),
            commitment=commitment_to(secret),
        )
        tally, roster = self._draw(sides, rulings)
        sheet = battle.tallies.create(
            version=1,
            tally_data=tally.model_dump(mode="json"),
            roster_data=roster.model_dump(mode="json"),
        )
        self._take_sides(battle, sheet, sides)
        state, turns = start(tally), list[Turn]()
        while len(turns) < TURNS and not state.ending:
            state, record = play_turn(tally, state, battle.dice, {})
            data = record.model_dump(mode="json")
            turns.append(
                Turn(
                    engagement=battle, sheet=sheet, number=record.number, record_data=data, **signed
                )
            )
        saved(turns)
        battle.state_data = state.model_dump(mode="json")
        return battle, sheet

    def _draw(self, sides: Sides, rulings: Rulings) -> tuple[Tally, Roster]:
        hosts, rosters = {}, {}
        for side, seat in sides.items():
            house, men = seat.house, self._scribe.balances[seat.army.pk, "men"]
            hosts[side] = {
                "forces": [{"house": house.name, "men": men, "strength": house.strength}]
            }
            line = RosterLine(
                force_id=seat.army.pk,
                force=seat.army.name,
                house_id=house.pk,
                house=house.name,
                fights_under=house.name,
                men=men,
                ships=0,
            )
            rosters[side] = SideRoster(forces=(line,), dragon_ids=(), commander_ids=())
        tally = Tally.model_validate({"kind": "field", "rulings": rulings, **hosts})
        return tally, Roster(sides=rosters)

    def _take_sides(self, battle: Engagement, sheet: TallyVersion, sides: Sides) -> None:
        add, topic, url = self._scribe.add, battle.topic, battle.get_absolute_url()
        for side, seat in sides.items():
            house, holder, army = seat.house, seat.holder, seat.army.pk
            own = {"topic_id": topic.pk, "side": side}
            add(Party, **own, house_id=house.pk, name=house.name, captain_id=holder.pk)
            add(Participant, **own, force_id=army)
            add(Engagement.forces.through, engagement_id=battle.pk, force_id=army)
            add(Confirmation, sheet_id=sheet.pk, side=side, actor_name=holder.username)
            add(Notice, member_id=holder.pk, text=f"{topic}: the tally is ready to check.", url=url)
            men = self._scribe.balances[army, "men"]
            add(
                Movement,
                force_id=army,
                origin_id=seat.castle.place_id,
                destination_id=topic.place_id,
                state=Movement.State.ARRIVED.value,
                men=men,
                ships=0,
                manifest=f"{men:,} men",
            )
        summary = f"{topic}: Opened the topic"
        add(StaffLogEntry, actor_name="staff", summary=summary, url=url, topic_id=topic.pk)

    def _settle(self, battle: Engagement, sheet: TallyVersion, sides: Sides) -> None:
        scribe, topic, state = self._scribe, battle.topic, battle.state
        ending = state.ending or Ending(result="defender", how="retreat")
        state = state.model_copy(update={"ending": ending})
        battle.state_data = sheet.end_state_data = state.model_dump(mode="json")
        battle.stage, battle.settled_at = Engagement.Stage.SETTLED, scribe.now
        battle.outcome = f"{sides['defender'].house} holds the field after {TURNS} turns."
        sheet.save(update_fields=["end_state_data"])
        Topic.objects.filter(pk=topic.pk).update(
            state=Topic.State.FINISHED,
            result=ending.result,
            outcome=battle.outcome,
            finished_at=scribe.now,
        )
        scribe.post(Cause.BATTLE, battle, battle.outcome, f"engagement:{battle.pk}")
        lost = {
            seat.army: losses_by_force(sheet.tally, sheet.roster, state, side).men[seat.army.pk]
            for side, seat in sides.items()
        }
        for army, men in lost.items():
            scribe.change(army, "men", -men, "fell in battle", Toll.DEAD.value)
        scribe.post(Cause.ADJUSTMENT, reason="Fresh levies")
        for army, men in lost.items():
            scribe.change(army, "men", men)

    def _secret(self) -> str:
        return self._luck.randbytes(32).hex()
