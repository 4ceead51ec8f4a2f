import pytest
from helpers import use_plain_judge
from hypothesis import HealthCheck, settings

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


@pytest.fixture(params=["plain", "numpy"])
def either_path(request, monkeypatch):
    if request.param == "plain":
        use_plain_judge(monkeypatch)


def pytest_addoption(parser):
    text = "Run only the tests that the last run skipped."
    parser.addoption("--skipped-before", action="store_true", help=text)


def pytest_make_parametrize_id(val, argname):
    """Bytes never name a test: packed ones hold the time, and all workers must agree on names."""
    return argname if isinstance(val, bytes) else None


def pytest_collection_modifyitems(config, items):
    if config.getoption("--skipped-before"):
        skipped = config.cache.get("auctions/skipped", [])
        items[:] = [item for item in items if item.nodeid.startswith(tuple(skipped))]


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("--collect-only"):  # it runs nothing, so it cannot know what skips
        return
    if hasattr(config, "cache") and not hasattr(config, "workerinput"):
        reports = terminalreporter.stats.get("skipped", [])
        config.cache.set("auctions/skipped", [report.nodeid for report in reports])
