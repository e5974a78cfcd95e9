import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

# Every property test tries the same cases on each run, however busy the machine is.
settings.register_profile("seeded", derandomize=True, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def playwright():
    """Shared by every folder of tests, since a process can run only one at a time."""
    with sync_playwright() as started:
        yield started
