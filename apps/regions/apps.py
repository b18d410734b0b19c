from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RegionsConfig(AppConfig):
    name = "apps.regions"

    def ready(self) -> None:
        from apps.regions.shipping import install_catalogue

        post_migrate.connect(install_catalogue, sender=self)
