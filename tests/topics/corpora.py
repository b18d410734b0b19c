from tests.exports import ANA, DAN, record, wos

RIVERS, SOLAR = "River silt, flood plains", "Thin films, solar cells"


def _paper(number, author, year, first, second):
    title = f"On {first} and {second}, {number}"
    return record(number, author, year=year, TI=title, DE=f"{first}; {second}")


# 1-40 are on rivers and from India, ten a year from 2011. 41-70 are on solar cells: ten from India
# in 2013, then twenty from the United States in 2015. 71 has no usable word and no venue.
TWO_FIELDS = wos(
    *(_paper(n + 1, ANA, 2011 + n // 10, "river silt", "flood plains") for n in range(40)),
    *(_paper(n, ANA, 2013, "thin films", "solar cells") for n in range(41, 51)),
    *(_paper(n, DAN, 2015, "thin films", "solar cells") for n in range(51, 71)),
    record(71, ANA, year=None, TI="Editorial", SO=""),
)
