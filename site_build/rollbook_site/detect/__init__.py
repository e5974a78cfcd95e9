"""Finds dice, tables and checks in a page's element tree. `page.detect_page` runs the detectors."""
