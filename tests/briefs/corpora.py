"""A random corpus with everything that bends a count: retractions, crowds and self-citations."""

import random

from tests.exports import jsonl, work

COUNTRIES = ("IN", "NP", "BD", "US")
PEOPLE = 45


def _name(number):
    letters = "bcdfghklm"
    return f"Ana {letters[number % 9].upper()}a{letters[number // 9]}ori"


def _seat(number, moved):
    place = (number + moved) % 6
    country = COUNTRIES[place % 4]
    institution = {
        "id": f"https://openalex.org/I{place + 1}",
        "display_name": f"Institute {place + 1}",
        "country_code": country,
    }
    author = {"id": f"https://openalex.org/A{number + 1}", "display_name": _name(number)}
    return {"author": author, "countries": [country], "institutions": [institution]}


def tangled(seed, papers=70):
    draw = random.Random(seed)
    works = []
    for number in range(1, papers + 1):
        size = {10: 25, 20: 26, 30: 30}.get(number, draw.randint(1, 4))
        team = draw.sample(range(PEOPLE if size > 4 else 20), size)
        venue = draw.randint(1, 3)
        keywords = ["Delta"] if size > 4 else draw.sample(["Delta", "Dam", "Rain"], 2)
        source = {"id": f"https://openalex.org/S{venue}", "display_name": f"Journal {venue}"}
        works.append(
            work(
                number,
                year=2017 if size > 4 else draw.randint(2015, 2022),
                cites=draw.sample([n for n in range(1, papers + 1) if n != number], 5),
                authorships=[_seat(person, draw.random() < 0.2) for person in team],
                is_retracted=number % 9 == 0,
                keywords=[{"display_name": w} for w in keywords],
                primary_location={"source": source},
            )
        )
    return jsonl(*works)
