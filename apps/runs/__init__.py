"""The one mechanism for background work, and how an analysis is declared."""
