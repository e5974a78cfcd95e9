"""Joins the pages into one book, in which a result can lead to a table on any page."""
