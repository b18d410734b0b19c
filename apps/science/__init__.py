"""The snapshot and the science that several apps share. No Django here."""
