"""One syntax to a file. Each adds its rules to the parser in `install`, or rewrites the source or the tree."""
