from importlib import import_module

from django.apps import AppConfig


class HarvestConfig(AppConfig):
    name = "apps.harvest"

    def ready(self) -> None:
        import_module("apps.harvest.tasks")
