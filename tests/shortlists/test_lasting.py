"""A shortlist is users' data: it stays as it was, except for people who are withheld."""

import re

import pytest

from apps.corpus.models import Author
from apps.corpus.services import delete_corpus
from apps.regions.models import CountryGroup
from apps.shortlists.models import Entry, Shortlist
from tests.exports import paper

LATER = {"Ira Nim": (0.5, 0.99, None), "Ana Nim": (0.4, 0.6, None), "Ela Cha": (0.3, 0.4, None)}


def test_it_opens_whole_without_its_run_its_group_and_its_maker(call):
    call.create(every_member=True)
    call.mark("Ira Cha", "pinned", note="Delta work")
    before = call.rows()
    call.add_a_paper()
    call.correct("merge", person=call.ids["Ana"], other=call.ids["Ira"])
    call.run.delete()
    CountryGroup.objects.get(key="RIVER").delete()
    call.analyst.user.delete()
    call.analyst = call.manager
    assert call.rows() == before
    assert call.details()["members"] == ["BD", "IN", "NP"]
    page = call.analyst.get(call.page).text
    for said in ("in the River Pact", "Ira Iyer", "Jute Inst", "Delta work", "no longer stored"):
        assert said in page
    assert "group=RIVER" not in page
    assert "no longer stored" in call.mark("Ana Bir", "dismissed").json()["detail"]
    assert call.change(name="Kept").json()["name"] == "Kept"
    assert call.mark("Ira Cha", "none", note="Still ours").status_code == 200
    assert call.chosen() == list(before)


def test_choosing_again_keeps_pins_dismissals_notes_and_members(call):
    call.create()
    call.mark("Ela Bir", "pinned")
    call.mark("Ira Nim", "dismissed")
    call.mark("Ana Nim", note="Glaciers")
    before = call.rows()
    assert call.details()["newer_run"] is None
    CountryGroup.objects.get(key="RIVER").members.set(["US"])
    call.add_a_paper()
    newer = call.recommend(LATER)
    assert "There are newer recommendations" in call.analyst.get(call.page).text
    call.change(grants=2)  # from its own run still
    assert (call.rows(), call.details()["newer_run"]) == (before, newer.pk)

    assert call.choose_again(grants=9).status_code == 400
    assert call.details()["run"] == call.run.pk
    assert call.choose_again().json()["corpus_version"] == newer.corpus_version
    found = {n: (r["place"], r["untapped"], r["run"], r["note"]) for n, r in call.rows().items()}
    assert found == {
        "Ela Bir": (1, 0.7, call.run.pk, ""),  # no longer recommended, but pinned
        "Ana Nim": (2, 0.6, newer.pk, "Glaciers"),
        "Ira Nim": (None, 0.5, call.run.pk, ""),
    }
    assert "from earlier recommendations" in call.analyst.get(call.page).text


def test_a_list_moves_to_the_field_that_has_taken_the_place_of_its_own(call):
    call.create(topic="Silt, floods")
    call.mark("Ana Nim", note="Glaciers")
    call.add_a_paper()
    newer = call.recommend(LATER, topic="Floods, deltas")
    assert "The nearest is “Floods, deltas”" in call.choose_again().json()["detail"]
    assert call.analyst.get(call.page).context["newer_fields"] == ["Floods, deltas", "Ice"]
    call.analyst.post(call.page, {"action": "again", "topic": "Floods, deltas"})
    assert (call.details()["run"], call.rows()["Ana Nim"]["note"]) == (newer.pk, "Glaciers")
    assert "(Floods, deltas)" in call.analyst.get(call.page).text


@pytest.mark.parametrize(
    ("name", "note", "shown"),
    [
        ("Dana Dunne", "Dana Dunne can introduce them", "(name withheld) can introduce them"),
        ("张伟", "请联系张伟教授", "请联系(name withheld)教授"),
        ("राम शर्मा", "राम शर्मा से", "(name withheld) से"),
        ("Dana O'Neil (Dee)", "Ask O'Neil", "Ask (name withheld)"),
    ],
)
def test_a_go_between_of_an_earlier_run_is_withheld_from_notes(call, name, note, shown):
    dana = Author.objects.filter(pk=call.ids["Dana"])
    dana.update(name=name)
    call.create(objective="probable", name=note)
    call.mark("Ela Cha", "pinned", note=note)
    call.add_a_paper()
    call.recommend({"Ela Cha": (0.5, 0.4, None), "Ana Nim": (0.4, 0.3, None)})
    assert call.choose_again().status_code == 200
    dana.update(withheld=True)
    assert (call.rows()["Ela Cha"]["note"], call.details()["name"]) == (shown, shown)
    call.change(name=shown)
    dana.update(withheld=False)
    assert call.details()["name"] == note


def test_marks_follow_a_person_through_a_merge(call):
    call.create()
    call.mark("Ira Cha", "pinned", note="Hers")
    call.mark("Ira Nim", "dismissed")
    call.add_a_paper()  # Ana has more papers, so her id is the one that stays
    call.correct("merge", person=call.ids["Ana"], other=call.ids["Ira"])
    call.change(grants=2)
    assert call.chosen() == ["Ela Bir", "Ira Cha"]  # Ana is Ira, who has a grant
    call.recommend(
        {"Ana Nim": (0.5, 0.9, None), "Ana Cha": (0.4, 0.6, None), "Ana Bir": (0.1, 0.1, None)}
    )
    call.choose_again(each_person_once=False)
    assert call.chosen() == ["Ana Cha", "Ana Bir"]
    assert call.rows()["Ana Cha"]["note"] == "Hers"


def test_a_pinned_pair_that_turns_out_to_be_one_person_can_be_unpinned(call):
    call.create()
    call.mark("Ana Nim", "pinned")
    call.correct("merge", person=call.ids["Ana"], other=call.ids["Nim"])
    assert "merged into one person" in call.change(grants=2).json()["detail"]
    call.mark("Ana Nim", "none")
    assert call.chosen() == ["Ela Bir", "Ira Nim"]  # 1.2, against 1.1 for Ana Bir and Ira Cha


def everything_shown(call):
    addresses = [call.page, "/collaborations/shortlists/?corpus=rivers", "/api/v1/shortlists/"]
    texts = [call.analyst.get(address).text for address in addresses]
    texts.append(call.analyst.get(f"{call.table}&show=all").text)
    texts.append(call.analyst.get(f"{call.table}&show=all&download=csv").getvalue().decode())
    return re.sub(r'csrfmiddlewaretoken" value="\w+', "", "\n".join(texts))


def test_a_withheld_person_is_in_no_pair_reason_note_or_title_until_that_is_undone(call):
    call.create(objective="probable", name="For Bista")
    call.mark("Ana Bir", "pinned", note="Snow")
    call.mark("Ela Cha", note="Ask DUNNE, Dana or Bir, in Birgunj")
    before = call.rows()
    assert "Dana Dunne" in before["Ela Cha"]["why"]
    call.correct("withhold", person=call.ids["Dana"])
    call.correct("withhold", person=call.ids["Bir"])

    shown = everything_shown(call)
    assert not re.search(r"Dana|Dunne|DUNNE|Bista|Bir\b|Rhododendron|Snow", shown)
    assert "1 chosen pair is not shown" in shown
    (row,) = call.rows().values()
    assert row["note"] == "Ask (name withheld) or (name withheld), in Birgunj"
    assert call.details()["pairs_withheld"] == 1
    assert call.analyst.get(f"{call.table}&search=Dunne").json()["count"] == 0
    assert "Bista" not in call.mark("Ana Bir", "dismissed").json()["detail"]

    for correction in call.corpus.corrections.order_by("-pk"):
        call.correct("undo", correction=correction.pk)
    assert call.rows() == before


def test_withholding_reaches_an_earlier_id_and_the_place_can_be_filled(call):
    call.create()
    call.mark("Ira Cha", "pinned")
    call.add_a_paper()
    call.correct("merge", person=call.ids["Ana"], other=call.ids["Ira"])
    call.correct("withhold", person=call.ids["Ana"])
    assert not re.search("Iyer|Abara", everything_shown(call))
    assert call.change(grants=1).json()["pairs_withheld"] == 0
    assert call.chosen() == ["Ela Bir"]


def test_a_list_for_one_researcher_does_not_say_whose_it_is_once_they_are_withheld(call):
    call.create(author=call.ids["Ela"], each_person_once=False)
    assert "pairs for Ela Engel" in everything_shown(call)
    call.correct("withhold", person=call.ids["Ela"])
    assert "Engel" not in everything_shown(call)
    assert call.details()["filters"] == {}


def test_a_pin_stays_with_the_id_when_a_person_is_split(call):
    call.create()
    call.mark("Ana Bir", "pinned")
    before = call.rows()
    call.add_a_paper()
    call.add_a_paper()
    call.correct("split", person=call.ids["Ana"], papers=[paper(call.corpus, 1).pk])
    assert call.corpus.author_count == 9
    assert call.change(grants=2).status_code == 200
    assert call.rows() == before


def test_deleting_the_corpus_deletes_its_shortlists(call):
    assert call.create().status_code == 201
    delete_corpus(call.corpus)
    assert (Shortlist.objects.count(), Entry.objects.count()) == (0, 0)
