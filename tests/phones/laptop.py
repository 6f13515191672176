"""Runs `umpire play --phones` on loopback, with no display, for the tests of the phones."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

UMPIRE = os.environ["UMPIRE"]
SAMPLES = Path(__file__).resolve().parents[2] / "samples"
PATIENCE = float(os.environ.get("UMPIRE_TEST_PATIENCE", 120))

FORD = """
title: The ford
table: {size: [1200, 800]}
rules: {critical_distance: 200}
terrain: [{name: Wood, outline: [[120, 250], [300, 230], [320, 420], [140, 440]], going: difficult}]
units:
  - {name: Foot, side: Blue, base: {size: [60, 40]}}
  - {name: "<img src=x> & Co", side: Blue, base: {diameter: 40}}
  - {name: Guard, side: Red, base: {size: [60, 40]}}
"""
OPENING = """
- place: {unit: Foot, at: [500, 150], facing: 0}
- place: {unit: "<img src=x> & Co", at: [900, 150]}
- place: {unit: Guard, at: [500, 650], facing: 180}
- start
"""
FOUL = OPENING + "- move: {unit: Foot, to: [500, 460]}\n"

Found = TypeVar("Found")


def eventually(find: Callable[[], Found]) -> Found:
    """Asks until the answer is true. The patience only ends a hung test."""
    end = time.monotonic() + PATIENCE
    while not (found := find()):
        if time.monotonic() > end:
            raise AssertionError("It never came.")
        time.sleep(0.05)
    return found


class Laptop:
    """It is stopped, and its files go, when `test` ends."""

    def __init__(self, test: unittest.TestCase, game: str, actions: str = "[]", command: str = "play") -> None:
        self.home = Path(test.enterContext(tempfile.TemporaryDirectory()))
        self.match = self.home / "game.match"
        (self.home / "game.yaml").write_text(game)
        (self.home / "actions.yaml").write_text(actions)
        self.run("judge", "game.yaml", "actions.yaml", "--seed", "3", "-o", self.match.name)
        errors = test.enterContext((self.home / "errors").open("w"))
        self.process = subprocess.Popen(
            [UMPIRE, command, self.match.name, "--phones", "127.0.0.1:0"],
            cwd=self.home, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors, text=True,
            env={"HOME": str(self.home), "PATH": os.environ["PATH"], "SDL_AUDIODRIVER": "dummy"})
        test.addCleanup(self.stop)
        address = eventually(lambda: re.search(r"^http://127.0.0.1:(\d+)(/[0-9a-f]{32}/)\n", self.errors(), re.M))
        self.url, self.port, self.prefix = address[0].strip(), int(address[1]), address[2]

    def run(self, *arguments: str) -> str:
        return subprocess.run([UMPIRE, *arguments], cwd=self.home, check=True, capture_output=True, text=True).stdout

    def errors(self) -> str:
        return (self.home / "errors").read_text()

    def rulings(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.run("log", self.match.name, "--json").splitlines()]

    def type(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def stop(self) -> int:
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
            self.process.communicate(timeout=PATIENCE)
        return self.process.returncode
