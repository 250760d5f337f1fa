"""Putting things down: bases, alone and in packs, areas and the Host's picture."""
