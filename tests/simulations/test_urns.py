import numpy as np
import pytest

from apps.simulations.methods.urns import NOTHING, Urns


def test_draws_follow_the_weights_within_each_group():
    urns = Urns(np.array([10, 20, 30, 40]), np.array([5, 2, 5, 5]), np.array([1.0, 9, 3, 0]))
    drawn = urns.draw(np.random.default_rng(0), np.tile([5, 2], 10_000))
    assert set(drawn[1::2]) == {20}
    assert set(drawn[::2]) == {10, 30}
    assert np.mean(drawn[::2] == 30) == pytest.approx(0.75, abs=0.02)


def test_a_missing_or_weightless_group_gives_nothing():
    urns = Urns.from_rows(np.array([[0.0, 0], [0, 2], [0, 0]]))
    assert urns.draw(np.random.default_rng(0), np.arange(3)).tolist() == [NOTHING, 1, NOTHING]
