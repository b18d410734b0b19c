"""The Celery application that workers run."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scholarweb.settings")

app = Celery("scholarweb")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["apps.runs"])
# Shared tasks look up the app per thread, and the web server has many.
app.set_default()
