"""What every stage of a build shares: pages, findings, settings and messages."""
