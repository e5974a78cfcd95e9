"""The inputs of rules and sheets: what they are, and how typed values are read."""
