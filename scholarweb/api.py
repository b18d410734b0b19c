"""The routes under /api/v1/."""

from django.urls import path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import DefaultRouter

from apps.briefs.profiles.tables import PROFILES
from apps.briefs.tables import LITERATURE
from apps.collaboration.tables import YEARS
from apps.corpus.api import AuthorViewSet, CorpusViewSet, PublicationViewSet
from apps.follow.api import FollowEndpoint
from apps.imports.api import UploadViewSet
from apps.imports.quality.tables import QUALITY
from apps.regions.api import CountryGroupViewSet, CountryViewSet
from apps.runs.api import RunViewSet
from apps.search.api import SearchEndpoint
from apps.shortlists.api import ShortlistViewSet
from apps.shortlists.tables import ENTRIES
from apps.ui.api import NoSuchEndpoint, analysis_endpoints, table_endpoint

router = DefaultRouter()
router.include_format_suffixes = False
router.register("corpora", CorpusViewSet)
router.register("uploads", UploadViewSet)
router.register("runs", RunViewSet)
router.register("countries", CountryViewSet)
router.register("groups", CountryGroupViewSet, basename="group")
router.register("publications", PublicationViewSet)
router.register("authors", AuthorViewSet)
router.register("shortlists", ShortlistViewSet)

app_name = "api"
urlpatterns = [
    *router.urls,
    *(table_endpoint(table) for table in (*LITERATURE, *PROFILES, YEARS, *QUALITY, ENTRIES)),
    *analysis_endpoints(),
    path("follow/", FollowEndpoint.as_view(), name="follow"),
    path("search/", SearchEndpoint.as_view(), name="search"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", TemplateView.as_view(template_name="ui/api_docs.html"), name="docs"),
    re_path(r"^.+/$", NoSuchEndpoint.as_view()),
]
