"""Reading a search, in the same way from the administration and from the command."""

import re
from typing import Any

from django import forms

from apps.corpus.models import Corpus
from apps.harvest.counting import MOST_WORKS
from apps.harvest.openalex import MOST_VALUES
from apps.harvest.search import DIRECTIONS, Search
from apps.regions.models import CountryGroup
from apps.science.snapshot import EARLIEST_YEAR, LATEST_YEAR

MOST_PAPERS = 25
MOST_STEPS = 3
WORK_ID = re.compile(r"(?:(?:https?://)?(?:api\.)?openalex\.org/(?:works/)?)?(W[0-9]+)", re.I)


def _year(label: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, required=False, min_value=EARLIEST_YEAR, max_value=LATEST_YEAR
    )


class AllowanceForm(forms.Form):
    """What may change when a harvest resumes."""

    key = forms.CharField(
        label="API key",
        required=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="Free at openalex.org, and never shown again. If left empty, a harvest that "
        "resumes keeps its key, and a new one uses the server's, if it has one.",
    )
    limit = forms.IntegerField(
        label="Most works",
        required=False,
        min_value=1,
        max_value=MOST_WORKS,
        help_text=f"A larger harvest is refused. At most {MOST_WORKS:,}.",
    )


class SearchForm(AllowanceForm):
    group = forms.ModelChoiceField(
        CountryGroup.objects.all(),
        to_field_name="key",
        label="Country group",
        required=False,
        empty_label="Any country",
    )
    since = _year("First year")
    until = _year("Last year")
    topic = forms.CharField(
        required=False,
        max_length=300,
        help_text="Words to search for, or the id of an OpenAlex topic, such as T10017.",
    )
    papers = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=f"Up to {MOST_PAPERS} DOIs or OpenAlex ids, one on each line. A group, years or "
        "a topic then narrow the works that they lead to.",
    )
    follow = forms.ChoiceField(
        required=False, choices=[(name, words.capitalize()) for name, words in DIRECTIONS.items()]
    )
    depth = forms.IntegerField(
        label="Steps out", required=False, initial=1, min_value=1, max_value=MOST_STEPS
    )

    def clean_group(self) -> CountryGroup | None:
        group = self.cleaned_data["group"]
        if group and not 0 < len(group.codes) <= MOST_VALUES:
            raise forms.ValidationError(f"OpenAlex takes from 1 to {MOST_VALUES} countries.")
        return group

    def clean_papers(self) -> list[str]:
        from apps.imports.readers.fields import doi  # late, as it brings every reader

        papers = set()
        for given in filter(None, (p.strip(",;") for p in self.cleaned_data["papers"].split())):
            if work := WORK_ID.fullmatch(given):
                papers.add(work[1].upper())
            elif found := doi(given):
                papers.add(f"doi:{found}")
            else:
                raise forms.ValidationError(f"“{given[:80]}” is neither a DOI nor an OpenAlex id.")
        if len(papers) > MOST_PAPERS:
            raise forms.ValidationError(f"Give at most {MOST_PAPERS} papers.")
        return sorted(papers)

    def clean(self) -> None:
        values = self.cleaned_data
        if (values.get("since") or EARLIEST_YEAR) > (values.get("until") or LATEST_YEAR):
            self.add_error("since", "The first year is after the last.")
        if not self.errors and not any(values[name] for name in ("group", "topic", "papers")):
            self.add_error(None, "Give a country group, a topic or papers to start from.")
        super().clean()

    def search(self, corpus: Corpus | None) -> Search:
        values = self.cleaned_data
        parts: dict[str, Any] = {n: values[n] for n in ("since", "until", "topic", "papers")}
        if values["papers"]:
            parts |= {"follow": values["follow"] or "both", "depth": values["depth"] or 1}
        if group := values["group"]:
            codes = set(group.codes)
            # OpenAlex keeps them apart, and the corpus would otherwise lack part of its China.
            if "CN" in codes and not (corpus and corpus.hong_kong_and_macao_apart):
                codes |= {"HK", "MO"}
            parts |= {"group": group.key, "countries": sorted(codes)}
        return Search(**parts)
