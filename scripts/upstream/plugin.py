"""A pytest plugin that gives MXNet's tests the modules they expect, and logs each outcome.

`processes.py` sets its variables: UPSTREAM_LOG is the log, UPSTREAM_WANTED names the tests to run
(none means all), and UPSTREAM_DONE those that an earlier process has run.
"""

import functools
import os
import socket
import sys
import types
import unittest
import unittest.mock
from collections.abc import Callable

import pytest

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1", None)


def provide_nose_and_mock() -> None:
    """nose no longer imports, and the tests need only a few of its assertions."""
    case = unittest.TestCase()

    def raises(*errors: type[Exception]) -> Callable:
        def decorate(test: Callable) -> Callable:
            return functools.wraps(test)(lambda: case.assertRaises(errors, test))

        return decorate

    nose, tools = types.ModuleType("nose"), types.ModuleType("nose.tools")
    vars(tools).update(
        raises=raises,
        make_decorator=functools.wraps,
        assert_raises=case.assertRaises,
        assert_equal=case.assertEqual,
        eq_=case.assertEqual,
        ok_=case.assertTrue,
    )
    vars(nose).update(tools=tools)
    sys.modules.update({"nose": nose, "nose.tools": tools, "mock": unittest.mock})


def skip_downloads() -> None:
    """Skip a test as soon as it looks up another machine."""
    resolve = socket.getaddrinfo

    def resolve_local(host: str | None, *args: object, **kwargs: object) -> list:
        if host not in LOCAL_HOSTS:
            pytest.skip("needs a download")
        return resolve(host, *args, **kwargs)

    socket.getaddrinfo = resolve_local
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        del os.environ[name]


def name_of(node_id: str) -> str:
    """A test's name within its file."""
    return node_id.partition("::")[2]


def log(node_id: str, outcome: str, seconds: float = 0.0, reason: str = "") -> None:
    """Add a row. A later row for the same test replaces it."""
    row = name_of(node_id), outcome, f"{seconds:.1f}", " ".join(reason.split())[:200]
    with open(os.environ["UPSTREAM_LOG"], "a", encoding="utf-8") as file:
        print(*row, sep="\t", file=file)


def pytest_configure() -> None:
    provide_nose_and_mock()
    skip_downloads()


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    wanted = os.environ["UPSTREAM_WANTED"].split() or [name_of(item.nodeid) for item in items]
    left = set(wanted) - set(os.environ["UPSTREAM_DONE"].split())
    items[:] = [item for item in items if name_of(item.nodeid) in left]


def pytest_runtest_logstart(nodeid: str) -> None:
    log(nodeid, "crashed", reason="the process died or hung")


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    if report.when == "call" or (report.when == "setup" and not report.passed):
        crash = getattr(report.longrepr, "reprcrash", None)
        reason = crash.message if crash else str(report.longrepr or "")
        log(report.nodeid, report.outcome, report.duration, reason)
