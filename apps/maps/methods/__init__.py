"""Networks chosen, grouped and laid out for drawing. Arrays in, arrays out; no Django."""
