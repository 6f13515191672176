"""What the phones' server answers, and what it refuses."""

import http.client
import json
import subprocess
import unittest
from collections.abc import Callable
from typing import Any

from laptop import FORD, FOUL, OPENING, PATIENCE, SAMPLES, UMPIRE, Laptop, eventually

State = dict[str, Any]
MARCH = (SAMPLES / "long-march/game.yaml").read_text()


class Phone:
    """A bare client, which keeps all that it is sent."""

    def __init__(self, laptop: Laptop, seat: int | None = None) -> None:
        self.laptop, self.cookie, self.received = laptop, "", ""
        with self.open("") as page:
            self.cookie = page.headers["Set-Cookie"].split(";")[0]
        if seat is not None:
            assert self.ask("seat", {"player": seat})[0] == 200

    def open(self, name: str, body: bytes | None = None, **headers: str) -> http.client.HTTPResponse:
        line = http.client.HTTPConnection("127.0.0.1", self.laptop.port, timeout=PATIENCE)
        usual = {"Cookie": self.cookie, "Origin": f"http://127.0.0.1:{self.laptop.port}"}
        path = name if name.startswith("/") else self.laptop.prefix + name
        line.request("GET" if body is None else "POST", path, body, usual | headers)
        return line.getresponse()

    def ask(self, name: str, body: object = None, **headers: str) -> tuple[int, str]:
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        with self.open(name, data, **headers) as reply:
            text = reply.read().decode()
        self.received += text
        return reply.status, text

    def state(self, holds: Callable[[State], object] = lambda _: True) -> State:
        pings = 0
        with self.open("events") as stream:
            for line in stream:
                self.received += line.decode()
                if line.startswith(b"data: {") and holds(state := json.loads(line[6:])):
                    return state
                pings += line.startswith(b"event: ping")
                assert pings < PATIENCE / 4, self.received[-3000:]
        raise AssertionError("The stream ended.")

    def tap(self, tap: str, **fields: object) -> int:
        return self.ask("tap", {"tap": tap, "seen": self.state()["game"]["seen"]} | fields)[0]


class Guards(unittest.TestCase):
    def setUp(self) -> None:
        self.laptop = Laptop(self, FORD, OPENING)
        self.phone = Phone(self.laptop)

    def test_nothing_of_the_game_goes_out_without_the_secret(self) -> None:
        for path in ["/", "/events", "/main.js", "/" + "0" * 32 + "/", self.laptop.prefix[:-2] + "/events"]:
            status, text = self.phone.ask(path)
            self.assertEqual(status, 404, path)
            self.assertNotIn("ford", text)
        self.assertNotEqual(Laptop(self, FORD).prefix, self.laptop.prefix)

    def test_another_host_or_origin_is_refused(self) -> None:
        self.assertEqual(self.phone.ask("", Host="elsewhere.invalid")[0], 403)
        self.assertEqual(self.phone.ask("seat", {"player": 0}, Origin="http://elsewhere.invalid")[0], 403)
        self.assertFalse(self.phone.state()["status"]["seats"][0]["taken"])

    def test_only_the_built_in_files_are_served_and_under_a_policy(self) -> None:
        for name in ["game.yaml", "../game.yaml", "game.match"]:
            self.assertEqual(self.phone.ask(name)[0], 404)
        with self.phone.open("main.js") as reply:
            self.assertEqual(reply.status, 200)
            self.assertIn("default-src 'none'", reply.headers["Content-Security-Policy"])

    def test_too_large_an_upload_is_refused_before_it_is_sent(self) -> None:
        status, text = self.phone.ask("photo", b"", **{"Content-Length": str(26 << 20)})
        self.assertEqual((status, "25 MB" in text), (413, True))
        self.assertEqual(self.phone.ask("tap", b"", **{"Content-Length": "20000"})[0], 413)

    def test_the_33rd_page_is_refused_and_play_goes_on(self) -> None:
        streams = [self.enterContext(self.phone.open("events")) for _ in range(33)]
        self.assertEqual([stream.status for stream in streams], [200] * 32 + [503])
        self.phone.ask("seat", {"player": 0})
        self.assertEqual(self.phone.ask("tap", {"tap": "pass", "seen": 4})[0], 200)
        eventually(lambda: self.laptop.rulings()[-1]["action"] == "pass")

    def test_nonsense_changes_nothing(self) -> None:
        self.phone.ask("seat", {"player": 0})
        for body in [b"{", b"[]", {"tap": "pass"}, {"tap": "allow", "seen": 4, "step": 99},
                     {"tap": "contest", "seen": 4, "unit": -1}, {"tap": "dance", "seen": 4, "step": 1}]:
            self.assertIn(self.phone.ask("tap", body)[0], (400, 409), body)
        status, text = self.phone.ask("photo", b"no picture")
        self.assertEqual((status, "The photo" in text), (409, True), text)
        self.assertEqual(self.laptop.rulings()[-1]["action"], "start")

    def test_a_port_that_is_taken_is_named(self) -> None:
        second = subprocess.run([UMPIRE, "replay", self.laptop.match, "--phones", f"127.0.0.1:{self.laptop.port}"],
                                env={}, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(second.returncode, 2)
        self.assertIn("The port is taken", second.stderr)


class Seats(unittest.TestCase):
    def test_a_seat_is_one_phones_until_the_laptop_frees_it(self) -> None:
        laptop = Laptop(self, FORD, OPENING)
        first, second = Phone(laptop, 0), Phone(laptop)
        self.assertEqual(second.ask("seat", {"player": 0})[0], 409)
        self.assertEqual(first.ask("seat", {"player": 1})[0], 409)
        self.assertEqual(second.tap("pass"), 403)
        laptop.type("free blue")
        first.state(lambda state: state["game"]["you"] is None)
        self.assertEqual(second.ask("seat", {"player": 0})[0], 200)

    def test_a_tap_sent_twice_acts_once(self) -> None:
        laptop = Laptop(self, FORD, OPENING)
        blue = Phone(laptop, 0)
        for _ in range(3):
            blue.ask("tap", {"tap": "pass", "seen": 4})
        laptop.stop()
        self.assertEqual([ruling["action"] for ruling in laptop.rulings()[-2:]], ["start", "pass"])

    def test_only_the_other_side_allows_a_foul_and_only_the_holder_passes(self) -> None:
        laptop = Laptop(self, FORD, FOUL)
        blue, red = Phone(laptop, 0), Phone(laptop, 1)
        blue.tap("allow", step=5)
        blue.state(lambda state: "other side" in state["status"]["notice"]["text"])
        red.tap("pass")
        red.state(lambda state: "baton" in state["status"]["notice"]["text"])
        self.assertEqual(len(red.state()["game"]["fouls"]), 1)
        red.tap("allow", step=5)
        self.assertEqual(blue.state(lambda state: not state["game"]["fouls"])["game"]["seen"], 6)

    def test_a_replay_is_only_looked_at(self) -> None:
        laptop = Laptop(self, FORD, FOUL, "replay")
        blue = Phone(laptop, 0)
        blue.tap("pass")
        self.assertEqual(json.loads(blue.ask("at?step=5")[1])["rulings"][0]["badge"], "Illegal")
        laptop.stop()
        self.assertEqual(laptop.rulings()[-1]["action"], "move")


class Secrets(unittest.TestCase):
    def test_the_other_side_is_never_sent_counters_or_orders(self) -> None:
        laptop = Laptop(self, MARCH)
        blue, red, watcher = Phone(laptop, 0), Phone(laptop, 3), Phone(laptop)
        feint = next(one for one in blue.state()["game"]["march"]["counters"] if one["holds"] == "dummy")
        road = next(road["id"] for road in feint["roads"] if road["name"] == "West road")
        red.tap("orders", orders=[{"counter": feint["id"], "die": 6, "to": None}])
        red.state(lambda state: "your own counters" in state["status"]["notice"]["text"])
        blue.tap("orders", orders=[{"counter": feint["id"], "die": 2, "to": road}])
        blue.state(lambda state: state["status"]["ordersGiven"])
        self.assertEqual(red.state()["game"]["seen"], 0)
        red.tap("orders", orders=[])
        own = blue.state(lambda state: state["game"]["seen"] == 1)["game"]["march"]["counters"]
        self.assertEqual(own[feint["id"]]["boundFor"], road)
        for other in red, watcher:
            games = [other.state(lambda state: state["game"]["seen"] == 1)["game"]]
            games += [json.loads(other.ask(f"at?step={step}")[1]) for step in (0, 1)]
            for game in games:
                shown = game["march"]["counters"][feint["id"]]
                self.assertEqual((shown["boundFor"], shown["roads"]), (None, []))
            for secret in ["dummy", "feint", "Blue van", "Hussars", "Wagons"]:
                self.assertNotIn(secret, other.received)


if __name__ == "__main__":
    unittest.main()
