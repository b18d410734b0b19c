import numpy as np
import pytest

from apps.simulations.methods.citations import Literature, aging_weights
from apps.simulations.methods.urns import NOTHING

NO_CITATIONS = np.array([], int)


def test_aging_weights_match_the_worked_values():
    expected = [0.2026, 0.2904, 0.2499, 0.1531, 0.0704]
    assert aging_weights(20, scale=3)[:5] == pytest.approx(expected, abs=5e-5)


def test_attention_sums_the_weights_of_publication_and_citations():
    literature = Literature(aging_scale=3)
    literature.publish_year(np.array([0, 0]), NO_CITATIONS)
    literature.publish_year(np.array([0, 0]), np.array([1, 1]), appeal=np.array([1.0, 3.0]))
    one_year, two_years = 0.2026, 0.2904
    expected = np.array([two_years, two_years + 2 * one_year, one_year, 3 * one_year])
    attention = literature.attention()
    assert attention / attention.sum() == pytest.approx(expected / expected.sum(), abs=1e-4)


def test_only_published_papers_of_the_topic_can_be_drawn():
    rng, literature = np.random.default_rng(0), Literature(aging_scale=3)
    assert literature.by_topic().draw(rng, np.array([0])).tolist() == [NOTHING]
    literature.publish_year(np.array([2, 0]), NO_CITATIONS)
    assert literature.by_topic().draw(rng, np.arange(3)).tolist() == [1, NOTHING, 0]
