"""SQLite and PostgreSQL behind one protocol: opening, migrating and claiming a database."""
