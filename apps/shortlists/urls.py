from django.urls import path

from apps.shortlists import views

urlpatterns = [
    path("", views.shortlists, name="shortlists"),
    path("new/", views.new_shortlist, name="new-shortlist"),
    path("<int:pk>/", views.shortlist, name="shortlist"),
]
