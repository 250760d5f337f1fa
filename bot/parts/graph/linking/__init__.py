"""Declaring, doubting and correcting distances."""
