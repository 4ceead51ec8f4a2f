import pytest
from helpers import use_numpy
from hypothesis import HealthCheck, settings

from auctions.records import batch

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def as_a_new_process(monkeypatch):
    """Else the rows of earlier tests would decide whether this one takes the batch path."""
    monkeypatch.setattr(batch, "_rows_seen", 0)


@pytest.fixture(params=["plain", "numpy"])
def either_path(request, monkeypatch):
    use_numpy(monkeypatch, request.param == "numpy")


def pytest_addoption(parser):
    text = "Run only the tests that the last run skipped."
    parser.addoption("--skipped-before", action="store_true", help=text)


def pytest_collection_modifyitems(config, items):
    if config.getoption("--skipped-before"):
        skipped = config.cache.get("auctions/skipped", [])
        items[:] = [item for item in items if item.nodeid.startswith(tuple(skipped))]


def pytest_terminal_summary(terminalreporter, config):
    if hasattr(config, "cache") and not hasattr(config, "workerinput"):
        reports = terminalreporter.stats.get("skipped", [])
        config.cache.set("auctions/skipped", [report.nodeid for report in reports])
