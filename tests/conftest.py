import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def playwright():
    """Shared by every folder of tests, since a process can run only one at a time."""
    with sync_playwright() as started:
        yield started
