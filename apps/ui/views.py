"""Starting, watching, cancelling and retrying runs from a page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from apps.accounts.authentication import user_of
from apps.corpus.scope import read_scope
from apps.runs import services
from apps.runs.analyses import analyses
from apps.runs.jobs import jobs
from apps.runs.models import Run
from apps.runs.parameters import read_settings
from apps.ui.pages import problems_shown


@require_POST
@problems_shown
def start_analysis(request: HttpRequest) -> HttpResponse:
    analysis = analyses().get(request.GET.get("analysis", ""))
    if analysis is None:
        raise Http404
    scope = read_scope(request.GET, user_of(request))
    scope.corpus.require(user_of(request), analysis.role)
    for each in (analysis, *(analyses()[name] for name in analysis.companions)):
        parameters = read_settings(each.parameters, request.GET)
        services.start(each.request(scope, parameters), by=user_of(request))
    return back(request)


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    """The bar of an active run. Once it has ended, tells htmx to load the page again."""
    run = get_object_or_404(Run.objects.open_to(user_of(request)), pk=pk)
    if not run.is_active:
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    return render(request, "ui/progress_bar.html", {"run": run})


@require_POST
@problems_shown
def control(request: HttpRequest, pk: int, action: str) -> HttpResponse:
    run = get_object_or_404(Run.objects.open_to(user_of(request)), pk=pk)
    run.corpus.require(user_of(request), jobs()[run.kind].role)
    {"cancel": services.cancel, "retry": services.retry}[action](run)
    return back(request)


def back(request: HttpRequest) -> HttpResponse:
    page = request.POST.get("next", "")
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return redirect(page if is_ours else "overview")
