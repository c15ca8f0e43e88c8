from django.urls import path

from warroom.discord import views
from warroom.discord.interactions.endpoint import interactions

# Pages only: an API token must not be enough to give a Discord account a member's rights.
pages = [
    path("discord/interactions/", interactions, name="discord-interactions"),
    path("discord/link/<str:key>/", views.confirm_link, name="link-discord"),
    path("account/discord/", views.change_link, name="change-discord-link"),
    path("staff/discord/", views.set_up, name="discord-set-up"),
]
