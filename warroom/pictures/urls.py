from django.urls import path

from warroom.pictures import views

pages = [path("pictures/<slug:digest>/<slug:name>.webp", views.picture, name="picture")]
