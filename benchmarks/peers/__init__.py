"""What a user would write without Sluice, made as fast as we could."""
