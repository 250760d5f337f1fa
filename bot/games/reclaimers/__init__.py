"""Reclaimers."""
