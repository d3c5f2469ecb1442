"""Spanish and Chinese for English systems: translate, extract, and project each nugget back to a source word."""
