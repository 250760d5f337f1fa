"""Where encounters are kept: SQLite by default, PostgreSQL for many processes."""
