from apps.science.errors import Refusal


class UnreadableFile(Refusal):
    """A whole file cannot be used. The text follows the file's name: the cause, then the cure."""


def cut_short(evidence: str) -> UnreadableFile:
    return UnreadableFile(f"the file is cut short ({evidence}); download or export it again")
