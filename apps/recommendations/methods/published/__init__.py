"""The model of "A Machine Learning Model for Predicting Collaboration in Regional Co-Authorship
Network": hidden links, six features and a stack of four learners.

`train` and `scores` rank pairs. `report` repeats the study's evaluation, and ranks nothing.
"""

from apps.recommendations.methods.published.evaluation import report
from apps.recommendations.methods.published.ranking import in_network, scores, train

__all__ = ["in_network", "report", "scores", "train"]
