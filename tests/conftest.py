import pytest


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="compare ten times as many deals")


@pytest.fixture
def effort(request):
    """The share of its full number of deals that a long comparison plays."""
    return 1 if request.config.getoption("--thorough") else 0.1
