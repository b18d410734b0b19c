from django.urls import path

from apps.rankings.bridges.views import bridge_builders
from apps.rankings.comparison import comparison
from apps.rankings.methods.network import Level
from apps.rankings.views import ranking

urlpatterns = [
    path("", ranking, {"level": Level.AUTHORS}, name="influencers"),
    path("papers/", ranking, {"level": Level.PAPERS}, name="influential-papers"),
    path("institutions/", ranking, {"level": Level.INSTITUTIONS}, name="influential-institutions"),
    path("countries/", ranking, {"level": Level.COUNTRIES}, name="influential-countries"),
    path("bridges/", bridge_builders, name="bridge-builders"),
    path("compare/", comparison, name="compare-measures"),
]
