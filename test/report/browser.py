"""Headless Chromium or Firefox, driven over WebDriver BiDi with real mouse, touch and key input."""

import base64
import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import time
import urllib.request

import websocket

KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "Down": "\ue015"}

PRELUDE = """
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);
const showing = (selector) => all(selector).filter((node) => node.getBoundingClientRect().width);
"""


def programs(name):
    """The paths that a browser needs, or None if one is missing."""
    needed = {"chromium": ["chromium", "chromedriver"], "firefox": ["firefox-esr"]}[name]
    found = [shutil.which(os.environ.get(re.sub("-.*", "", each).upper(), each)) for each in needed]
    return found if all(found) else None


def wait_for(condition, what):
    deadline = time.monotonic() + 30
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.02)
    return value


class Browser(contextlib.ExitStack):
    def __init__(self, name, folder):
        super().__init__()
        self.profile, self.downloads = folder / "profile", folder / "downloads"
        self.profile.mkdir()
        self.downloads.mkdir()
        self.commands = 0
        self.errors = []
        try:
            {"chromium": self.start_chromium, "firefox": self.start_firefox}[name](*programs(name))
            self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]
            self.send("session.subscribe", events=["log.entryAdded"])
        except BaseException:
            self.close()
            raise

    def launch(self, command, announcement):
        """Starts a program that chooses its own port on this machine, and returns the port."""
        log = self.profile.parent / "browser.log"
        with log.open("w") as out:
            process = subprocess.Popen(command, stdout=out, stderr=out, start_new_session=True)
        self.callback(process.wait)
        self.callback(os.killpg, process.pid, signal.SIGKILL)
        return wait_for(lambda: re.search(announcement, log.read_text()), command[0])[1]

    def connect(self, address):
        self.socket = websocket.create_connection(
            address, timeout=120, suppress_origin=True, http_no_proxy=["127.0.0.1", "localhost"]
        )
        self.callback(self.socket.shutdown)

    def start_chromium(self, binary, driver):
        port = self.launch([driver, "--port=0"], r"successfully on port (\d+)\.")
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]
        flags += ["--disable-background-networking", "--disable-component-update"]
        flags += ["--disable-sync", f"--user-data-dir={self.profile}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        prefs = {
            "download.default_directory": str(self.downloads),
            "profile.default_content_setting_values.automatic_downloads": 1,
        }
        options = {"binary": binary, "args": flags, "prefs": prefs}
        wanted = {"alwaysMatch": {"webSocketUrl": True, "goog:chromeOptions": options}}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        body = json.dumps({"capabilities": wanted}).encode()
        with direct.open(f"http://127.0.0.1:{port}/session", body) as answer:
            self.connect(json.load(answer)["value"]["capabilities"]["webSocketUrl"])

    def start_firefox(self, binary):
        prefs = {
            "browser.download.folderList": 2,
            "browser.download.dir": str(self.downloads),
            "browser.download.alwaysOpenPanel": False,
            "browser.download.viewableInternally.enabledTypes": "",
            # No address can be looked up, so the browser calls no service of its maker's.
            "network.dns.disabled": True,
            "network.proxy.type": 0,
        }
        (self.profile / "user.js").write_text(
            "".join(f'user_pref("{key}", {json.dumps(value)});\n' for key, value in prefs.items())
        )
        command = [binary, "--headless", "--no-remote", "--profile", self.profile]
        port = self.launch([*command, "--remote-debugging-port=0"], r"ws://127.0.0.1:(\d+)\s")
        self.connect(f"ws://127.0.0.1:{port}/session")
        self.send("session.new", capabilities={})

    def send(self, method, **params):
        self.commands += 1
        self.socket.send(json.dumps({"id": self.commands, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv())).get("id") != self.commands:
            if answer.get("params", {}).get("level") == "error":
                self.errors.append(answer["params"]["text"])
        if answer["type"] == "error":
            raise RuntimeError(f"{method}: {answer['message']}")
        return answer["result"]

    def resize(self, width, height=800):
        size = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=self.context, viewport=size)

    def open(self, address, width=1200, height=800):
        """Loads `address` afresh."""
        self.resize(width, height)
        for url in "about:blank", address:
            self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def value(self, expression):
        """Of some JavaScript, which may await and may use the functions of PRELUDE."""
        answer = self.send(
            "script.evaluate",
            expression=f"(async () => {{{PRELUDE} return JSON.stringify([{expression}]);}})()",
            target={"context": self.context},
            awaitPromise=True,
        )
        if answer["type"] != "success":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])[0]

    def until(self, expression):
        return wait_for(lambda: self.value(expression), expression)

    def act(self, source):
        self.send("input.performActions", context=self.context, actions=[source])

    def press(self, selector, text="", pointer="mouse"):
        """Clicks or taps the first element on show that matches and holds `text`."""
        x, y = self.value(
            f"""(node => {{
              node.scrollIntoView({{block: "center"}});
              const box = node.getBoundingClientRect();
              return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
            }})(showing({json.dumps(selector)})
              .find((node) => node.textContent.includes({json.dumps(text)})))"""
        )
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        kind = {"pointerType": pointer}
        self.act({"type": "pointer", "id": pointer, "parameters": kind, "actions": steps})

    def type(self, *keys):
        """Each is a name in KEYS, or text."""
        letters = "".join(KEYS.get(key, key) for key in keys)
        steps = [{"type": step, "value": key} for key in letters for step in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keyboard", "actions": steps})

    def paste(self):
        control = "\ue009"
        keys = ("keyDown", control), ("keyDown", "v"), ("keyUp", "v"), ("keyUp", control)
        steps = [{"type": step, "value": key} for step, key in keys]
        self.act({"type": "key", "id": "keyboard", "actions": steps})

    def download(self, name):
        """The bytes of a file that the page has saved."""
        path = self.downloads / name
        wait_for(lambda: list(self.downloads.iterdir()) == [path] and path.stat().st_size, name)
        saved = path.read_bytes()
        path.unlink()
        return saved

    def screenshot(self, origin="viewport"):
        shot = self.send("browsingContext.captureScreenshot", context=self.context, origin=origin)
        return base64.b64decode(shot["data"])
