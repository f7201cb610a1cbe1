"""A real WebKit, the engine of every iPhone's browser, on a screen that nobody sees."""

import contextlib
import os
import subprocess
import tempfile
from unittest import mock

import outside
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service


@contextlib.contextmanager
def _display():
    """Xvfb picks a display that is free, and prints its number when it is ready."""
    command = [outside.program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextlib.contextmanager
def webkit():
    """WebKitGTK as a Selenium driver. Its driver sends mouse events, and has no touch."""
    driver = outside.program("WebKitWebDriver")
    with _display() as display, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        environment = {
            "PATH": os.environ["PATH"],
            "DISPLAY": display,
            "HOME": home,
            "LANG": "C.UTF-8",
        }
        with (
            mock.patch.dict(os.environ, no_proxy="*"),
            webdriver.WebKitGTK(service=Service(driver, env=environment)) as browser,
        ):
            yield browser
