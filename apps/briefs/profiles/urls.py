from django.urls import path

from apps.briefs.profiles.frame import profile_page
from apps.briefs.profiles.institution import InstitutionProfile
from apps.briefs.profiles.paper import PaperProfile
from apps.briefs.profiles.person import PersonProfile

urlpatterns = [
    path("people/<int:pk>/", profile_page(PersonProfile), name="person"),
    path("papers/<int:pk>/", profile_page(PaperProfile), name="paper"),
    path("institutions/<int:pk>/", profile_page(InstitutionProfile), name="institution"),
]
