from apps.ui.words import chance, percentage


def test_rounding_never_turns_some_into_none_or_all():
    shares = [percentage(part, 1000) for part in (0, 1, 254, 999, 1000)]
    assert shares == ["0%", "under 1%", "25%", "over 99%", "100%"]
    chances = [chance(probability) for probability in (0.0001, 0.004, 0.061, 0.999)]
    assert chances == ["under 1 in 1,000", "4 in 1,000", "6 in 100", "99 in 100"]
