"""The MkDocs plugins and the command line: the only code that imports MkDocs."""
