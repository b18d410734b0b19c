"""Django settings. Importing them starts, downloads and writes nothing."""

import os
from importlib.util import find_spec
from pathlib import Path

import environ
from django.utils.functional import lazy

from scholarweb.local.home import Home

env = environ.Env()
HOME = Home.from_environment()

# The wheel carries templates/ and static/ inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEBUG = False
SECRET_KEY = lazy(HOME.secret_key, str)()
ALLOWED_HOSTS = env.list("SCHOLARWEB_ALLOWED_HOSTS", default=["127.0.0.1", "localhost", "[::1]"])

if env.bool("SCHOLARWEB_HTTPS", default=False):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True

INSTALLED_APPS = [
    "scholarweb",
    "apps.accounts",
    "apps.regions",
    "apps.corpus",
    "apps.runs",
    "apps.ui",
    "apps.imports",
    "apps.harvest",
    "apps.topics",
    "apps.collaboration",
    "apps.rankings",
    "apps.maps",
    "apps.follow",
    "apps.recommendations",
    "apps.shortlists",
    "apps.simulations",
    "apps.briefs",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "scholarweb.urls"
WSGI_APPLICATION = "scholarweb.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.contrib.humanize.templatetags.humanize", "apps.ui.tags"],
        },
    }
]

DATABASES = {
    "default": environ.Env.db_url_config(HOME.database_url)
    | {"CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "overview"
# Cookies ignore ports, so Django's default names would clash with other apps on localhost.
SESSION_COOKIE_NAME = "scholarweb_session"
CSRF_COOKIE_NAME = "scholarweb_csrf"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

# Uploads and caches. No URL serves this folder.
MEDIA_ROOT = HOME.storage
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
DATA_UPLOAD_MAX_NUMBER_FILES = 500
FILE_UPLOAD_HANDLERS = [
    "apps.imports.upload_handler.SizeCheckingUploadHandler",
    "django.core.files.uploadhandler.TemporaryFileUploadHandler",
]
STORAGES = {
    "default": {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"allow_overwrite": True},
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

_plotly = find_spec("plotly")
assert _plotly is not None and _plotly.origin is not None
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static", ("plotly", Path(_plotly.origin).with_name("package_data"))]
WHITENOISE_USE_FINDERS = True

CELERY_BROKER_URL = HOME.redis_url
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BROKER_CONNECTION_MAX_RETRIES = None

# How many processes share the parts of a run that a command executes itself.
LOCAL_PROCESSES = env.int("SCHOLARWEB_PROCESSES", default=min(os.cpu_count() or 1, 8))

# Where harvests go. An empty value turns harvesting off.
OPENALEX_URL = env.str("SCHOLARWEB_OPENALEX_URL", default="https://api.openalex.org")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "apps.accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "apps.ui.conventions.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "UNICODE_JSON": False,  # an error may quote text that UTF-8 cannot encode
    "EXCEPTION_HANDLER": "apps.ui.conventions.describe_error",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Scholarweb API",
    "DESCRIPTION": "Corpora, uploads, runs and the results of every analysis.",
    "VERSION": "1",
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
}

# With debug off Django's own handlers only send mail, and errors would vanish.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {"django.request": {"level": "ERROR"}},  # not every refused request
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}
