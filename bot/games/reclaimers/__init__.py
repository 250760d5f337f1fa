"""Reclaimers: five distance bands, and a penalty for going far."""
