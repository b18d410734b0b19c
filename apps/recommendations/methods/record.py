"""How the same procedure did on the corpus's last three years, beside two baselines."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass

import numpy as np

from apps.recommendations.methods.acquaintance import may_have_met
from apps.recommendations.methods.cohort import HORIZON, Cohort
from apps.recommendations.methods.profiles import Profiles
from apps.recommendations.methods.rows import compact, row_of_cells
from apps.recommendations.methods.scoring import score
from apps.recommendations.methods.training import Progress, train
from apps.science.arrays import Arrays, Floats, Ints, Mask, Matrix, row_labels
from apps.science.errors import Refusal
from apps.science.snapshot import Snapshot

LIST_LENGTH = 1000
GROUP_LIST_LENGTH = 100


@dataclass(frozen=True)
class Figures:
    """The record of one list. All three methods are given `listed` picks."""

    listed: int  # fewer than usual where the model had fewer pairs to offer
    hits: int  # listed pairs that formed
    promised_hits: float  # the sum of their probabilities
    adamic_adar_hits: int
    chance_hits: float
    formed: int  # first-time pairs that formed, listed or not
    possible: int  # pairs that could have been listed


@dataclass(frozen=True)
class TrackRecord:
    """Lists made at the end of `cut_off` and judged up to `year`, or why there are none."""

    cut_off: int
    year: int
    refusal: str
    overall: Figures | None
    cross_border: Figures | None
    groups: dict[str, Figures]  # cross-border pairs with both people in the group

    def to_arrays(self) -> Arrays:
        return {"record": np.array(json.dumps(asdict(self)))}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "TrackRecord":
        fields = json.loads(arrays["record"].item())
        for name in ("overall", "cross_border"):
            fields[name] = fields[name] and Figures(**fields[name])
        fields["groups"] = {key: Figures(**values) for key, values in fields["groups"].items()}
        return cls(**fields)


def track_record(
    snapshot: Snapshot,
    year: int,
    seed: int,
    groups: Mapping[str, Collection[str]],
    progress: Progress,
) -> Arrays:
    """Train and recommend three years before `year`, and count what came true since.

    `groups` maps a name to country codes. Read the result with `TrackRecord.from_arrays`. The
    baseline is Adamic and Adar's (Social Networks 25, 2003). Too little history gives a record
    with a `refusal` and no figures.
    """
    cut_off = year - HORIZON
    try:
        model = train(snapshot, cut_off, seed, lambda done, message: progress(done / 2, message))
    except Refusal as refusal:
        return TrackRecord(cut_off, year, str(refusal), None, None, {}).to_arrays()
    progress(0.5, f"Checking the lists of {cut_off} against {cut_off + 1} to {year}")
    cohort = Cohort.at(snapshot, cut_off)
    profiles = Profiles(cohort)
    everyone = np.ones(cohort.size, bool)
    lists = [_List(everyone, False, LIST_LENGTH), _List(cohort.located, True, LIST_LENGTH)]
    lists += [
        _List(cohort.past.in_countries(cohort.countries, codes), True, GROUP_LIST_LENGTH)
        for codes in groups.values()
    ]
    overall, cross_border, *of_groups = _judge(
        profiles, lists, score(profiles, model), cohort.formed(snapshot, year), seed
    )
    by_name = dict(zip(groups, of_groups, strict=True))
    return TrackRecord(cut_off, year, "", overall, cross_border, by_name).to_arrays()


@dataclass(frozen=True, eq=False)
class _List:
    """Which pairs a list may hold, and how many."""

    members: Mask
    cross_border_only: bool
    length: int


def _judge(
    profiles: Profiles, lists: list[_List], scored: Arrays, formed: Ints, seed: int
) -> Iterator[Figures]:
    cohort = profiles.cohort
    order = np.argsort(-scored["probability"], kind="stable")
    pairs = (cohort.authors[side] for side in cohort.members(scored["keys"][order]))
    order = order[~may_have_met(cohort.past, *pairs)]
    ranked, probability = scored["keys"][order], scored["probability"][order]
    baseline = _adamic_adar_ranking(profiles, lists, seed)
    for rules, possible, ours, theirs, happened in zip(
        lists,
        _possible_pairs(cohort, lists),
        _admitted(cohort, lists, ranked),
        _admitted(cohort, lists, baseline),
        _admitted(cohort, lists, formed),
        strict=True,
    ):
        top = ours[: rules.length]
        yield Figures(
            listed=len(top),
            hits=int(np.isin(ranked[top], formed).sum()),
            promised_hits=float(probability[top].sum()),
            adamic_adar_hits=int(np.isin(baseline[theirs[: len(top)]], formed).sum()),
            chance_hits=len(top) * len(happened) / max(possible, 1),
            formed=len(happened),
            possible=possible,
        )


def _admitted(cohort: Cohort, lists: list[_List], keys: Ints) -> Iterator[Ints]:
    """For each list, the places of the pairs that it may hold."""
    a, b = cohort.members(keys)
    crossing = cohort.cross_border(a, b)
    for rules in lists:
        inside = rules.members[a] & rules.members[b]
        yield np.flatnonzero(inside & crossing if rules.cross_border_only else inside)


def _adamic_adar_ranking(profiles: Profiles, lists: list[_List], seed: int) -> Ints:
    """The keys that head any of the lists, best first, from all pairs with a shared co-author."""
    cohort, random = profiles.cohort, np.random.default_rng(seed)
    known_to = compact(profiles.coauthors.T)
    keys: Ints = np.empty(0, np.int64)
    scores: Floats = np.empty(0)
    for members in cohort.batches():
        found = cohort.without_ruled_out(profiles.adamic_adar[members] @ known_to, members)
        a, b = members[row_of_cells(found)], found.indices
        once = a < b
        keys = np.concatenate([keys, cohort.keys(a[once], b[once])])
        jitter = 1 + 1e-6 * random.random(once.sum())  # ties fall at random
        scores = np.concatenate([scores, found.data[once] * jitter])
        order = np.argsort(-scores, kind="stable")
        admitted = zip(lists, _admitted(cohort, lists, keys[order]), strict=True)
        heads = order[np.unique(np.concatenate([at[: rules.length] for rules, at in admitted]))]
        keys, scores = keys[heads], scores[heads]
    return keys


def _possible_pairs(cohort: Cohort, lists: list[_List]) -> list[int]:
    """How many pairs each list could hold, counted without writing them out."""
    ruled_out = np.zeros(len(lists), np.int64)
    for members in cohort.batches():
        barred = cohort.ruled_out(members)
        a, b = members[row_of_cells(barred)], barred.indices
        ruled_out += [len(at) for at in _admitted(cohort, lists, cohort.keys(a, b)[a < b])]
    kind_of, overlaps = _country_sets(cohort)
    possible = []
    for rules, barred_count in zip(lists, ruled_out.tolist(), strict=True):
        people = int(rules.members.sum())
        counts = np.bincount(kind_of[rules.members], minlength=overlaps.shape[0])
        too_close = int(counts @ (overlaps @ counts)) if rules.cross_border_only else people
        possible.append((people**2 - too_close) // 2 - barred_count)
    return possible


def _country_sets(cohort: Cohort) -> tuple[Ints, Matrix]:
    """Each member's number among the distinct sets of countries, and which sets overlap."""
    labels = [" ".join(codes) for codes in row_labels(cohort.countries, cohort.past.country_codes)]
    _, examples, kind_of = np.unique(np.array(labels, str), return_index=True, return_inverse=True)
    sets = cohort.countries[examples]
    return kind_of, (sets @ sets.T).sign().astype(np.int64)
