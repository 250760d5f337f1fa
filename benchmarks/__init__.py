"""Cubit beside a bare bot. docs/performance.md gives the method and the results."""
