"""Which spellings are the same institution. A missed match is preferred to a false one."""

import re
from functools import lru_cache

from apps.imports.readers.names import fold

# Web of Science's abbreviation, and the whole words that it stands for.
_ABBREVIATED = {
    "acad": r"academ(y|ia|ie|ic)",
    "adm": r"administrati(on|ve)",
    "adv": r"advanced",
    "agcy": r"agency",
    "agr": r"agricultur(e|al)",
    "amer": r"american?",
    "anim": r"animal",
    "appl": r"applied",
    "assoc": r"association",
    "biol": r"biolog(y|ical)",
    "calif": r"california",
    "cent": r"central",
    "chem": r"chemi(cal|stry)",
    "coll": r"college",
    "comp": r"comput(er|ing)",
    "conservat": r"conservation",
    "corp": r"corporation",
    "ctr": r"cent(er|re|ro)s?",
    "dept": r"department",
    "dev": r"development",
    "dis": r"diseases?",
    "east": r"e",
    "ecol": r"ecolog(y|ical)",
    "econ": r"econom(y|ics?)",
    "educ": r"education(al)?",
    "engn": r"engineering",
    "environm": r"environment(al)?",
    "fdn": r"foundation|fundacion|fundacao|fondazione",
    "fed": r"federale?",
    "gen": r"general",
    "geol": r"geolog(y|ical)",
    "govt": r"government",
    "hlth": r"health",
    "hosp": r"hospitals?",
    "hyg": r"hygiene",
    "ind": r"industr(y|ial)",
    "informat": r"informati(on|cs)",
    "inst": r"institut[eo]?s?|instituut",
    "int": r"internationale?|internacional",
    "lab": r"laborator(y|ies)",
    "math": r"mathematic(s|al)",
    "med": r"medic(al|ine)",
    "minist": r"ministry",
    "nacl": r"nacional",
    "nat": r"natur(e|al)",
    "natl": r"nationale?",
    "north": r"n",
    "org": r"organi[sz]ation",
    "penn": r"pennsylvania",
    "phys": r"physic(s|al)",
    "politecn": r"politecnic[ao]",
    "polytech": r"polytechni(c|que)",
    "publ": r"public",
    "res": r"research",
    "sch": r"school",
    "sci": r"scien(ces?|tific)",
    "serv": r"services?",
    "soc": r"society",
    "south": r"s",
    "st": r"saint",
    "stat": r"statistic(s|al)",
    "tech": r"techni(cal|sche)",
    "technol": r"technolog(y|ies|ical)",
    "tecnol": r"tecnologic[ao]",
    "trop": r"tropical",
    "univ": r"universi(ty|te|ta|tat|taet|dad|dade|teit|tet|tetet|tas|ti|tesi|tatea)|uniwersytet",
    "vet": r"veterinary",
    "west": r"w",
    "zool": r"zoolog(y|ical)",
}
_WHOLE_WORD = re.compile("|".join(f"(?P<{short}>{whole})" for short, whole in _ABBREVIATED.items()))
_LINKING = re.compile(r"the|of|and|for|at|in|de|del|della|degli|studi|des|di|do|da|du|et|fur|zu")
# Here "X University" is "University of X". The US, China, Japan and Korea have pairs that differ.
_EITHER_ORDER = frozenset({
    "AT", "AU", "BD", "BE", "CA", "CH", "DE", "DK", "ES", "FI", "FR", "GB", "IE", "IN", "IT", "LK",
    "NL", "NO", "NP", "NZ", "PK", "PT", "SE", "ZA",
})  # fmt: skip


def institution_identity(name: str, source_id: str, country: str) -> str:
    """Equal for one institution. The name leads, as it is all that databases have in common."""
    words = [short for word in fold(name) if (short := _abbreviated(word))]
    if not words or (source_id and not country):
        return f"{source_id or name} {country}"
    if len(words) == 2 and words[1] == "univ" and country in _EITHER_ORDER:
        words.reverse()
    return f"{''.join(words)} {country}"


@lru_cache(maxsize=1 << 16)
def _abbreviated(word: str) -> str:
    if word.isdigit():
        return f"({word.lstrip('0')})"  # "Paris 06" is "Paris 6"
    if _LINKING.fullmatch(word):
        return ""
    found = _WHOLE_WORD.fullmatch(word)
    return (found and found.lastgroup) or word
