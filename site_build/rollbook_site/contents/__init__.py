"""The order of a book's pages."""
