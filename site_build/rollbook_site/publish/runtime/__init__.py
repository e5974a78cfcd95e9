"""Python for the browser: fetched, checked, prepared and cached."""
