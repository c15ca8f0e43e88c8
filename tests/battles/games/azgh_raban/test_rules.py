import json
import random
from itertools import combinations, product

import pytest

from battles.dice.derived import DerivedDice
from battles.games.azgh_raban.rules import pairings
from battles.games.azgh_raban.rules.announcements import CHAT_LINE, announce_round, beard_warning
from battles.games.azgh_raban.rules.computer import choose_split
from battles.games.azgh_raban.rules.game import Game, Player
from battles.games.azgh_raban.rules.odds import odds
from battles.games.azgh_raban.rules.splits import checked_split, read_split
from battles.games.azgh_raban.selectors.practice import survey
from battles.scenarios.files import parse_scenario
from tests.commands import warroom
from warroom.core.errors import Refusal


def player(name, words):
    return Player(name, read_split(words), "dwarf" in words, "coward" in words)


def game(first="20-40-40", second="20-40-40", *rolls, **options):
    return Game((player("Dori", first), player("Nori", second)), **options).after_rounds(rolls)


def totals(played):
    return [tuple(it.total for it in one.throws) for one in played.rounds]


def test_a_perfect_strike_carries_for_one_round_and_can_follow_another():
    played = game("0-46-54", "20-40-40", (100, 90), (4, 70), (10, 90))
    assert totals(played) == [(100, 110), (100, 110), (114, 130)]
    assert totals(game("0-46-54", "20-40-40", (100, 5), (5, 5), (5, 5)))[2] == (59, 45)


def test_binaskath_loses_even_to_a_negative_total_and_is_no_strike():
    played = game("99-1-0 dwarf", "20-40-40 coward", (1, 2), (60, 60))
    assert totals(played) == [(1, -28), (16, 50)]
    assert played.wins == (0, 2)


def test_two_binaskaths_cost_both_and_count_towards_no_refusal():
    played = game("20-40-40", "20-40-40", (1, 1), (30, 20))
    assert (totals(played), played.may_refuse) == ([(1, 1), (20, 10)], None)


def test_only_a_dwarf_against_another_kind_has_the_advantage():
    assert totals(game("20-40-40 dwarf", "20-40-40", (9, 9))) == [(34, 29)]
    assert totals(game("20-40-40 dwarf", "20-40-40 dwarf", (9, 9))) == [(29, 29)]


def test_durins_beard_ends_the_game_unless_other_points_spoil_it():
    assert game("100-0-0", "100-0-0 dwarf", (100, 100)).ending == ("beard", 0)
    assert game("100-0-0", "100-0-0", (100, 100)).ending == ("beard", None)
    assert game("0-0-100", "20-40-40", (9, 9), (9, 9), (100, 9)).ending == ("beard", 0)
    assert game("0-100-0", "20-40-40", (100, 9), (100, 9)).ending is None
    natural = game("100-0-0 dwarf", "20-40-40", (100, 9), beard_rule="natural")
    assert natural.ending == ("beard", 0)


def test_a_player_is_warned_of_a_beard_out_of_reach():
    assert "Dwarrow's advantage (+5)" in beard_warning(game("20-40-40 dwarf"), 0)
    assert "Coward's way (-50)" in beard_warning(game("20-40-40 coward"), 0, (0, 100, 0))
    assert "pool of 100" in beard_warning(game(), 0, (20, 40, 40))
    assert beard_warning(game(), 0, (0, 0, 100)) == ""
    assert beard_warning(game("20-40-40 dwarf", beard_rule="natural"), 0, (0, 0, 100)) == ""


def test_one_win_draws_but_a_knock_out_goes_on_with_nothing_carried():
    rolls = [(50, 9), (9, 9), (60, 60), (7, 7), (8, 9)]
    assert game("20-40-40", "20-40-40", *rolls[:3]).ending == ("rounds", None)
    played = game("20-40-40", "20-40-40", *rolls, knock_out=True)
    assert (totals(played)[3:], played.ending) == ([(7, 7), (8, 9)], ("extra_round", 1))


def test_two_beards_in_a_knock_out_go_straight_to_extra_rounds():
    played = game("100-0-0", "100-0-0", (100, 100), (8, 7), knock_out=True)
    assert played.ending == ("extra_round", 0)


def test_an_announcement_names_each_rule_that_strikes():
    played = game("45-5-50 dwarf", "20-40-40", (50, 1), (2, 3))
    assert [announce_round(played, it) for it in played.rounds] == [
        "Round 1: Esteemed Dori rolls 50, +45 war points, +5 for Dwarrow's advantage, for a total "
        "of 100: Perfect strike! Esteemed Nori rolls 1: Binaskath! Every point is forfeit, for a "
        "total of 1. Esteemed Dori wins it.",
        "Round 2: Esteemed Dori rolls 2, +5 war points, +5 for Dwarrow's advantage, +50 for last "
        "round's Perfect strike, for a total of 62. Esteemed Nori rolls 3, +40 war points, -50 for "
        "last round's Binaskath, for a total of -7. Esteemed Dori wins it.",
    ]


def test_the_longest_announcement_fits_a_chat_line_with_names_of_twelve_letters():
    start = Game(
        (Player("A" * 12, (55, 45, 0), True, True), Player("B" * 12, (50, 50, 0), False, True))
    )
    for first, second in product([(90, 100), (1, 1)], product((1, 50, 51, 100), repeat=2)):
        played = start.after_rounds([first, second])
        assert len(announce_round(played, played.rounds[1])) <= CHAT_LINE


@pytest.mark.parametrize(
    ("start", "refuses"),
    [
        (game("0-46-54", "20-40-40 dwarf"), (False, False)),
        (game("0-0-100", "50-50-0 coward"), (True, True)),
        (game("100-0-0 dwarf", "0-100-0", beard_rule="natural"), (False, False)),
        (game("34-33-33 dwarf", "34-33-33", knock_out=True), (False, False)),
    ],
)
def test_the_odds_agree_with_a_seeded_simulation(start, refuses):
    games, dice, winners = 12_000, random.Random(7), []
    for _ in range(games):
        played = start
        while not played.ending:
            if (seat := played.may_refuse) is not None and refuses[seat]:
                played = played.after_quitting(seat, refuses=True)
            else:
                played = played.after_round((dice.randint(1, 100), dice.randint(1, 100)))
        winners.append(played.ending.winner)
    exact = odds(start, refuses)
    assert sum(exact) == pytest.approx(1, abs=1e-12)
    for chance, winner in zip(exact, (0, 1, None), strict=True):
        margin = 4 * (chance * (1 - chance) / games) ** 0.5
        assert winners.count(winner) / games == pytest.approx(chance, abs=margin)


def test_refusing_gives_up_just_the_chance_of_a_beard_from_behind():
    start = game("0-0-100", "50-50-0")
    assert 0.003 < odds(start).first - odds(start, (True, False)).first < 0.01


def test_the_survey_covers_every_split_and_agrees_with_single_odds():
    found = survey(game())
    assert sum(band.splits for band in found.bands) == 5_151
    assert found.best[0].chances == odds(game(str(found.best[0])))


def test_the_computer_varies_its_split():
    splits = {checked_split(choose_split(DerivedDice(str(seed)))) for seed in range(100)}
    assert len(splits) > 80


@pytest.mark.parametrize("players", [2, 3, 5, 8, 13])
def test_pairings_leave_nobody_out(players):
    stages = pairings.round_robin(players)
    met = sorted(tuple(sorted(it)) for stage in stages for it in stage if None not in it)
    assert met == list(combinations(range(players), 2))
    assert all(len({lot for it in stage for lot in it}) == 2 * len(stage) for stage in stages)
    first, *_ = pairings.knock_out(players)
    assert sorted(lot for it in first for lot in it if lot is not None) == list(range(players))
    assert (None, None) not in first


def test_ties_go_by_the_games_among_the_level_then_rounds_then_lot():
    def order(*games):
        results = [pairings.Result(lots, (2, 0), rounds) for lots, rounds in games]
        return [it.lot for it in pairings.standings(4, results, ())]

    assert order(((1, 0), (2, 1)), ((0, 2), (3, 0))) == [1, 0, 3, 2]
    assert order(((0, 2), (2, 1)), ((1, 3), (3, 0))) == [1, 0, 2, 3]
    assert order(((1, 3), (2, 1)), ((0, 2), (2, 1))) == [0, 1, 2, 3]


@pytest.mark.slow
def test_the_commands_play_the_example_and_give_its_odds(tmp_path):
    example = "docs/examples/azgh-raban.json"
    assert (
        json.loads(warroom("resolve", example, "--json", folder=tmp_path).stdout)["winner"]
        == "Dori"
    )
    chances = json.loads(warroom("odds", example, "--json", folder=tmp_path).stdout)
    assert sum(chances["wins"]) + chances["draw"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"dice": [50, 50, 50]}, "run out"),
        ({"dice": [101] * 6}, "cannot show 101"),
        ({"players": [{"name": "A", "pools": [33, 33, 33]}] * 2}, "makes 99"),
        ({"players": [{"name": "A", "pools": [120, -20, 0]}] * 2}, "no less"),
        ({"players": [{"name": "A", "pools": "20-40-40"}] * 2}, "same name"),
    ],
)
def test_a_bad_scenario_is_refused(change, words):
    players = [{"name": name, "pools": [20, 40, 40]} for name in "AB"]
    with pytest.raises(Refusal, match=words):
        parse_scenario({"kind": "azgh_raban", "players": players, **change}).play("seed")
