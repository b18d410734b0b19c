"""Managers' corrections: proposing, applying and undoing them, and their pages."""
