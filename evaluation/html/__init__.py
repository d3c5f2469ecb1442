"""Pages that open offline: plain tables, charts and marked documents in, one HTML file out."""
