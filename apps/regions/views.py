from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from apps.accounts.authentication import user_of
from apps.regions.models import CountryGroup


class GroupForm(forms.ModelForm):
    class Meta:
        model = CountryGroup
        fields = ("name", "key", "members", "as_of", "note")
        widgets = {
            "members": forms.CheckboxSelectMultiple,
            "as_of": forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
            "note": forms.Textarea({"rows": 2}),
        }


def groups(request: HttpRequest) -> HttpResponse:
    context = {
        "groups": CountryGroup.objects.prefetch_related("members").order_by("shipped", "name"),
        "editable": set(CountryGroup.objects.editable_by(user_of(request))),
    }
    return render(request, "regions/groups.html", context)


def edit_group(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    user = user_of(request)
    if pk is None:
        group = CountryGroup(owner=user)
    else:
        group = get_object_or_404(CountryGroup.objects.editable_by(user), pk=pk)
        if "delete" in request.POST:
            group.delete()
            return redirect("groups")
    form = GroupForm(request.POST or None, instance=group)
    if form.is_valid():
        form.save()
        return redirect("groups")
    return render(request, "regions/group_form.html", {"form": form})
