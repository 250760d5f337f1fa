"""What people bring and take away: exports, rosters, pictures and the library."""
