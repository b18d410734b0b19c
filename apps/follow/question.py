from collections.abc import Callable

from apps.corpus.scope import Scope
from apps.follow.answers import Answer, FollowSettings
from apps.follow.methods.errors import QueryError
from apps.follow.tables import table_of
from apps.runs.tables import Rows, Table
from apps.science.errors import Refusal
from apps.ui.questions import question


@question("follow", FollowSettings)
def follow(scope: Scope, asked: FollowSettings, say: Callable[[str], None]) -> tuple[Table, Rows]:
    if not asked.query:
        raise Refusal("follow needs a query, as in --set 'query=fin(paper(12))'.")
    try:
        answer = Answer(scope, asked, patient=True)
        table = table_of(answer)
    except QueryError as error:
        raise Refusal(error.in_one_line(asked.query)) from None
    for line in (answer.sentence, *answer.notes):
        say(line)
    return table
