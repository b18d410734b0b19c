"""Keywords come in lower case, so their names and acronyms are spelt from the titles."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

WORD = re.compile(r"\w+")
CLAUSE_END = re.compile("[:.?]")
USUAL = 0.65  # the share of uses that must agree
# A capital in "A Title Like This" says nothing of names, but many outvote a stray "THIS".
TRUSTED = 30  # votes for any other use


def usual_spellings(phrases: Collection[str], titles: Iterable[str]) -> dict[str, str]:
    """Each phrase as titles write it in mid-sentence, or else as they write each of its words."""
    wanted = {*phrases, *WORD.findall(" ".join(phrases))}
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for title in titles:
        inner = [word for part in CLAUSE_END.split(title) for word in WORD.findall(part)[1:]]
        found = [word for word in inner if word.lower() in wanted]
        if not found or title.isupper():
            continue
        long = [word for word in inner if len(word) > 4]
        in_sentence_case = 2 * sum(map(str.islower, long)) >= len(long) > 0
        for word in found:
            if word.istitle() and not in_sentence_case:
                votes[word.lower()][word.lower()] += 1
            else:
                votes[word.lower()][word] += TRUSTED
        if in_sentence_case and len(found) > 1:
            lower = title.lower()
            for phrase in phrases:
                start = lower.find(phrase, 1) if " " in phrase else -1
                if start > 0 and (spelt := title[start : start + len(phrase)]).lower() == phrase:
                    votes[phrase][spelt] += 1
    usual = {
        lower: spelling
        for lower, uses in votes.items()
        for spelling, count in uses.items()
        if count > USUAL * uses.total()
    }
    return {p: usual.get(p) or WORD.sub(lambda w: usual.get(w[0], w[0]), p) for p in phrases}


def with_capital(label: str) -> str:
    """It leaves "mRNA" alone."""
    return label[0].upper() + label[1:] if label[:2].islower() else label
