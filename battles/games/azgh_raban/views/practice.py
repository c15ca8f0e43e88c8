from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from battles.games.azgh_raban.fields import SplitField
from battles.games.azgh_raban.rules.announcements import beard_warning
from battles.games.azgh_raban.rules.game import Game, Player
from battles.games.azgh_raban.rules.odds import odds_of_splits
from battles.games.azgh_raban.rules.splits import written
from battles.games.azgh_raban.selectors.practice import Answer, survey
from warroom.core.errors import Refusal
from warroom.web.errors import refusal_page
from warroom.world.access import require_odds_shown
from warroom.world.models import World


class PracticeForm(forms.Form):
    theirs = SplitField(label="Their split")
    they_are_dwarf = forms.BooleanField(label="They are a dwarf", required=False)
    they_are_coward = forms.BooleanField(label="They bear the coward's brand", required=False)
    mine = SplitField(label="Your split", required=False)
    i_am_dwarf = forms.BooleanField(label="You are a dwarf", required=False)
    i_am_coward = forms.BooleanField(label="You bear the coward's brand", required=False)

    def game(self) -> Game:
        """Without the asker's own split, so that one survey serves for any."""
        data = self.cleaned_data
        me = Player("You", None, data["i_am_dwarf"], data["i_am_coward"])
        they = Player("They", data["theirs"], data["they_are_dwarf"], data["they_are_coward"])
        return Game((me, they), World.load().rulings.durins_beard)

    def own_answer(self) -> Answer | None:
        mine = self.cleaned_data["mine"]
        return Answer(mine, odds_of_splits(self.game(), [mine])[0]) if mine else None


def practice(request: HttpRequest) -> HttpResponse:
    try:
        require_odds_shown()
    except Refusal as refusal:
        return refusal_page(request, refusal)
    form = PracticeForm(request.GET if "theirs" in request.GET else {"theirs": "20-40-40"})
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        game, own = form.game(), form.own_answer()
        context |= {
            "survey": survey(game),
            "theirs": written(form.cleaned_data["theirs"]),
            "own": own,
            "warning": beard_warning(game, 0, own.split if own else None),
            "ticks": range(0, 101, 25),
        }
    return render(request, "tavern/practice.html", context, status=400 if form.errors else 200)
