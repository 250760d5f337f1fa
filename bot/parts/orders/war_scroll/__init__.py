"""Turns by Cycle, Segment and Swiftness."""
