from django.urls import path

from battles.map import views

pages = [
    path("realm/edit/", views.editor, name="edit-map"),
    path("realm/geography.json", views.geography, name="map-geography"),
    path("realm/situation.json", views.situation, name="map-situation"),
    path("places/<int:pk>/on-map/", views.place_card, name="place-on-map"),
    path("forces/<int:pk>/on-map/", views.force_card, name="force-on-map"),
    path("houses/<slug:slug>/on-map/", views.house_card, name="house-on-map"),
]
