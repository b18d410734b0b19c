from django.contrib import admin
from django.urls import include, path

from apps.briefs.overview import overview
from apps.briefs.papers import papers
from apps.maps import views as maps
from apps.search.views import search_page

admin.site.site_header = admin.site.site_title = "Scholarweb"
admin.site.index_title = "Administration"
admin.site.enable_nav_sidebar = False

urlpatterns = [
    path("", overview, name="overview"),
    path("influencers/", include("apps.rankings.urls")),
    path("influencers/questions/", include("apps.follow.urls")),
    path("collaborations/", include("apps.recommendations.urls")),
    path("collaborations/shortlists/", include("apps.shortlists.urls")),
    path("network/", maps.network, name="network"),
    path("countries/", maps.countries, name="countries"),
    path("papers/", papers, name="papers"),
    path("", include("apps.briefs.profiles.urls")),
    path("search/", search_page, name="search"),
    path("", include("apps.accounts.urls")),
    path("", include("apps.regions.urls")),
    path("", include("apps.ui.urls")),
    path("", include("apps.imports.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("scholarweb.api")),
]
