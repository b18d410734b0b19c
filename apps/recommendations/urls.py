from django.urls import path

from apps.recommendations import views
from apps.recommendations.pair_page import pair
from apps.recommendations.record.views import model

urlpatterns = [
    path("", views.researchers, name="recommendations"),
    path("institutions/", views.institutions, name="institution-pairs"),
    path("countries/", views.countries, name="country-pairs"),
    path("pair/", pair, name="pair"),
    path("model/", model, name="model"),
]
