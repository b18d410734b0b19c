from django.urls import path

from apps.follow.views import build, follow

urlpatterns = [
    path("", follow, name="follow"),
    path("next/", build, name="follow-build"),
]
