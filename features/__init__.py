"""Tables in, features out."""
