"""Cubit: the tape measure for tabletop games played in chat."""
