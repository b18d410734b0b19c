from django.urls import path

from apps.briefs.profiles import views

urlpatterns = [
    path("people/<int:pk>/", views.person, name="person"),
    path("papers/<int:pk>/", views.paper, name="paper"),
    path("institutions/<int:pk>/", views.institution, name="institution"),
]
