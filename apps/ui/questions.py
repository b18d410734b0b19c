"""The registry of questions: kinds of `analyze` that are answered at once and store nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.module_loading import autodiscover_modules

from apps.corpus.scope import Scope
from apps.runs.tables import Rows, Table

# From a scope, its settings, and a way to say a line to the user.
Answering = Callable[[Scope, Any, Callable[[str], None]], tuple[Table, Rows]]


@dataclass(frozen=True)
class Question:
    parameters: Any
    answer: Answering


_questions: dict[str, Question] = {}


def question(name: str, parameters: Any) -> Callable[[Answering], Answering]:
    """Decorator for a function in an app's `question.py`."""

    def register(answer: Answering) -> Answering:
        _questions[name] = Question(parameters, answer)
        return answer

    return register


def questions() -> dict[str, Question]:
    autodiscover_modules("question")
    return _questions
