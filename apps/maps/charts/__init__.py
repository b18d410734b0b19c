"""The two maps as Plotly figures."""
