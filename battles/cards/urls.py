from django.urls import path

from battles.cards.houses import house_card
from battles.cards.realm import realm_card
from battles.cards.topics import topic_card
from battles.cards.tourneys import tourney_card
from battles.cards.views import card

pages = [
    path("topics/<int:pk>/card.png", card, {"compose": topic_card}),
    path("houses/<slug:slug>/card.png", card, {"compose": house_card}),
    path("tourneys/<int:pk>/card.png", card, {"compose": tourney_card}),
    path("realm/card.png", card, {"compose": realm_card}),
]
