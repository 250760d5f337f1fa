"""The local table behind `cubit play`: the real bot on a simulated Discord."""
