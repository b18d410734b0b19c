"""Building a corpus from OpenAlex: count first, then fetch pages and import them as an upload."""
