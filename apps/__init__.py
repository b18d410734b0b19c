"""The Django apps, one per question or shared mechanism. See docs/architecture.md."""
