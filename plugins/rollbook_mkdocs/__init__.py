"""The MkDocs plugins: the only code that imports MkDocs."""
