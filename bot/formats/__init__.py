"""The stored form and its upgrades, and the files that people bring."""
