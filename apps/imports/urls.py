from django.urls import path

from apps.imports.corrections import views
from apps.imports.corrections.actions import correct
from apps.imports.quality.views import quality

urlpatterns = [
    path("data/", quality, name="quality"),
    path("data/people/", views.people, name="correct-people"),
    path("data/person/", views.person, name="correct-person"),
    path("data/institutions/", views.institutions, name="correct-institutions"),
    path("data/countries/", views.countries, name="correct-countries"),
    path("data/uploads/", views.uploads, name="correct-uploads"),
    path("data/log/", views.log, name="corrections-log"),
    path("data/correct/", correct, name="correct"),
]
