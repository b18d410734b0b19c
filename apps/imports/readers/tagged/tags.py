"""One record's fields, where a tag may repeat and a value may run over several lines."""


class Tags(dict[str, list[list[str]]]):
    """By tag, the lines of each of its values."""

    def every(self, *tags: str) -> list[str]:
        """The values that are not empty, each on one line."""
        values = (" ".join(map(str.strip, lines)) for tag in tags for lines in self.get(tag, ()))
        return list(filter(None, map(str.strip, values)))

    def first(self, *tags: str) -> str:
        for tag in tags:
            if tag in self and (values := self.every(tag)):
                return values[0]
        return ""

    def joined(self, *tags: str) -> str:
        return "; ".join(self.every(*tags))

    def lines(self, *tags: str) -> list[str]:
        """For lists that some programs write as one value with an item a line."""
        lines = (line for tag in tags for value in self.get(tag, ()) for line in value)
        return list(filter(None, map(str.strip, lines)))
