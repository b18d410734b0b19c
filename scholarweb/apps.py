from importlib import import_module

from django.apps import AppConfig


class ScholarwebConfig(AppConfig):
    name = "scholarweb"

    def ready(self) -> None:
        import_module("scholarweb.celery")
