"""What lets a book work with no network: its edition list, and the portable copy."""
