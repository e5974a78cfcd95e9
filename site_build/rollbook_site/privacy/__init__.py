"""What a book keeps from its readers. Whatever an author may have meant as private is left out, and named."""
