"""The files that hold entity mentions: one reader or writer a format."""
