"""Discord's JSON, limits and markdown, and typed text that is read against them."""
