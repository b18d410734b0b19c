"""Words that name no subject."""

_GRAMMAR = {
    "en": """a about above across after again against all along also am among amongst an and any are
        around as at based be because been before behind being below between beyond both but by can
        could did do does down due during each et few for from further had has have he her here his
        how i if ii iii in into is it its iv just may me more most much my near no non nor not of
        off on one only onto or other our out over own per same she should so some such than that
        the their them then there these they this those three through to too toward towards two
        under until up upon use used uses using versus very via vol vs was we were what when where
        whether which while who whom whose why will with within without would you your""",
    "es": """al como con de del desde el en entre es este esta hacia la las lo los mediante para por
        que se segun sin sobre su sus un una y""",
    "pt": "ao aos com da das do dos e em na nas nos num numa o os pela pelo sua um uma",
    "fr": """au aux avec ce ces chez d dans des du est l le les leur ou par pour qui sa ses sont sur
        une vers""",
    "de": """als auf aus bei beim dem den der die durch ein eine einem einen einer eines fur im ist
        mit nach oder uber und unter vom von zu zum zur zwischen""",
    "it": "alla alle degli dei dell della delle di gli il nei nel nella sul sulla tra",
    "nl": "aan bij een het naar op tot uit van voor",
    "id": "dalam dan dari dengan ke pada sebagai terhadap untuk yang",
    "tr": "bir icin ile uzerine ve",
    "ru": "без в во для до его её и из или их к как на не о об от по под при с со у что",  # noqa: RUF001
    "ar": "إلى بين على عن في لدى مع من و",
    "fa": "از با بر برای به در های",
    "hi": "एक एवं और का की के को तथा ने पर में से है",
}
STOP_WORDS = frozenset(" ".join(_GRAMMAR.values()).split())

# They may help to group papers, but alone they tell a reader nothing.
GENERIC_WORDS = frozenset(
    """abstract activity adult advance aged algorithm analyses analysis analyzing application
    applied approach area article aspect assessing assessment associated association book case
    chair challenge change characteristic characterization column comment committee comparative
    comparing comparison concept condition conference controlled corner correction country data
    design determination development different dynamic editor editorial effect effective
    efficacy efficient empirical erratum estimate estimating estimation evaluating evaluation
    evidence example experience experimental exploring factor female field first foreword
    framework future general guest high human identification impact implementation implication
    improved improving influence insight international introduction investigation isbn issue
    journal large lesson letter level low male management measure measurement mechanism message
    method methodology model modeling modelling multi multiple new note novel number outcome
    overview paper parameter part patient pattern performance perspective potential pp practice
    preface prevalence problem proceedings process property quality rate recent relation
    relationship reply report research response result review role scheme section simple size
    special state strategy structure study support survey system technique test theory time tool
    trend type understanding value variation work workshop year
    analisis analise caso efecto estudio estudo evaluacion avaliacao modelo analyse etude cas
    untersuchung studie анализ исследование метод модель оценка 研究 分析 基于 方法""".split()  # noqa: SIM905
)

REGIONS = (
    *("Africa", "East Africa", "West Africa", "sub-Saharan Africa", "Asia", "South Asia"),
    *("Southeast Asia", "Europe", "America", "Latin America", "North America", "South America"),
    *("Middle East", "UK", "USA", "developing countries"),
)
