"""Reclaimers' half of every command."""
