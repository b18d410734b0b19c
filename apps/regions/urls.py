from django.urls import path

from apps.regions import views

urlpatterns = [
    path("groups/", views.groups, name="groups"),
    path("groups/new/", views.edit_group, name="new-group"),
    path("groups/<int:pk>/", views.edit_group, name="edit-group"),
]
