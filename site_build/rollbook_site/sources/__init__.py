"""From files on disk to rendered pages: which files are published, what is cut from them, and their addresses."""
