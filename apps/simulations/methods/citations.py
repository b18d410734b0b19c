"""Who gets cited: aging and recursive linking, as in the TARL model.

Börner, Maru and Goldstone (2004), "The simultaneous evolution of author and paper networks",
PNAS 101.
"""

import numpy as np

from apps.science.arrays import Floats, Ints
from apps.simulations.methods.urns import Urns


def aging_weights(oldest: int, scale: float, shape: float = 2.0) -> Floats:
    """Weights of the ages 1 to `oldest`, summing to 1: W(t) ~ t^(a-1) exp(-(t/b)^a).

    `shape` is a and `scale` is b.
    """
    ages = np.arange(1.0, oldest + 1)
    weights = ages ** (shape - 1) * np.exp(-((ages / scale) ** shape))
    return weights / weights.sum()


class Literature:
    """The papers published so far, numbered in order, and the attention that each commands.

    A paper holds one token dated at its publication and one for each citation received, and is
    cited in proportion to the sum of W over its tokens. Drawing a citation's token is the
    recursive link: reading the citing paper and following its reference.

    We depart from TARL in one way: the publication token may be weighted by the paper's appeal.
    An appeal of 1 gives the published model.
    """

    def __init__(self, aging_scale: float, aging_shape: float = 2.0) -> None:
        self._scale, self._shape = aging_scale, aging_shape
        self._topics: Ints = np.empty(0, np.int32)
        self._tokens_by_year: list[Floats] = []

    def publish_year(self, topics: Ints, cited: Ints, appeal: Floats | float = 1.0) -> None:
        """Add a year's papers and their references. They can be cited from the next year on."""
        earlier = len(self._topics)
        self._topics = np.concatenate([self._topics, topics])
        tokens = np.bincount(cited, minlength=len(self._topics)).astype(np.float32)
        tokens[earlier:] = appeal
        self._tokens_by_year.append(tokens)

    def attention(self) -> Floats:
        """Each paper's weight in the coming year."""
        attention = np.zeros(len(self._topics))
        weights = aging_weights(len(self._tokens_by_year), self._scale, self._shape)
        for weight, tokens in zip(weights, reversed(self._tokens_by_year), strict=True):
            attention[: len(tokens)] += weight * tokens
        return attention

    def by_topic(self) -> Urns:
        """The coming year's citable papers, in one urn per topic."""
        return Urns(np.arange(len(self._topics)), self._topics, self.attention())
