from django.urls import path

from apps.ui import views

urlpatterns = [
    path("runs/start/", views.start_analysis, name="start-analysis"),
    path("runs/<int:pk>/progress/", views.progress, name="run-progress"),
    path("runs/<int:pk>/cancel/", views.control, {"action": "cancel"}, name="cancel-run"),
    path("runs/<int:pk>/retry/", views.control, {"action": "retry"}, name="retry-run"),
]
