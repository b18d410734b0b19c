"""Dresses a simulated world in invented names and writes it as an export."""
