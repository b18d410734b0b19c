from apps.corpus.topic import read_topic


def test_a_shortlist_remembers_its_topic_and_chooses_again_within_it(call):
    silt = read_topic("silt")
    assert call.create(about="Silt").status_code == 400  # the whole corpus's pairs will not do
    call.recommend({"Ira Cha": (0.05, 0.2, None), "Ela Gita": (0.04, 0.1, None)}, about=silt)
    made = call.create(about="Silt").json()
    assert (made["about"], made["name"]) == ("Silt", "New partnerships in the River Pact: Silt")
    assert call.chosen() == ["Ira Cha", "Ela Gita"]
    assert "papers about “Silt”" in call.analyst.get(call.page).text

    call.add_a_paper()
    call.recommend({"Ana Bir": (0.09, 0.9, None), "Ira Nim": (0.06, 0.5, None)})
    assert call.details()["newer_run"] is None
    call.recommend({"Ana Nim": (0.08, 0.8, None), "Ela Bir": (0.07, 0.7, None)}, about=silt)
    call.choose_again()
    assert {name: row["about"] for name, row in call.rows().items()} == {
        "Ana Nim": "Silt",
        "Ela Bir": "Silt",
    }

    def offered(**scope):
        values = {"corpus": "rivers", **call.couple("Ana Nim"), **scope}
        return call.page in call.analyst.get("/collaborations/pair/", values).text

    assert (offered(about="SILT"), offered(), offered(about="floods")) == (True, False, False)
