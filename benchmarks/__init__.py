"""Timings beside a peer. See docs/performance.md."""
