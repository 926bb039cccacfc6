"""Serve an experiment to a lab's own computers, deal its sequences in turn, and keep the files that it sends.

    python receive.py results/mine/experiment data/mine_data [PORT [HOST]]

The descriptor needs `experiment: {send_to: save}`. There is no password and no encryption, so this is for a
network that you trust. It listens to this computer alone unless you give a HOST, such as 0.0.0.0.
"""

import json
import re
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from threading import Lock
from urllib.parse import parse_qs, urlparse

FILE_NAME = re.compile(r"[\w-]+_subject-\d+(_simulated)?\.csv")
PAGE = re.compile(r"/(index\.html)?|/assets(/[\w-][\w.-]*)+")  # never a data file that lies beside it
MOST_BYTES = 20_000_000
WRITING = Lock()


def keep(path: Path, content: bytes) -> None:
    """A subject's file only ever grows. Other content under its name is another person's, and is kept."""
    for copy in count(1):
        place = path if copy == 1 else path.with_stem(f"{path.stem} ({copy})")
        kept = place.read_bytes() if place.exists() else b""
        if kept.startswith(content):
            return
        if content.startswith(kept):
            unfinished = path.with_name(".upload")
            unfinished.write_bytes(content)
            unfinished.replace(place)
            return


def turn(path: Path, session: str) -> int:
    """How many sessions came before this one. The file lists them, so a restart loses no count."""
    sessions = path.read_text().split() if path.exists() else []
    if session not in sessions:
        sessions.append(session)
        path.write_text("\n".join(sessions))
    return sessions.index(session)


class Handler(SimpleHTTPRequestHandler):
    def query(self, name: str) -> str:
        return parse_qs(urlparse(self.path).query).get(name, [""])[0]

    def answer(self, status: int, content: object) -> None:
        self.send_response(status)
        self.send_header("Access-Control-Allow-Origin", "*")  # a page from elsewhere must see the receipt
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def do_GET(self) -> None:
        counter, session = self.query("counter"), self.query("session")
        if re.fullmatch(r"\w{1,40}", counter) and session.isdecimal():
            with WRITING:
                number = turn(self.server.folder / f"turns_{counter}.txt", session)
            self.answer(200, {"turn": number})
        elif PAGE.fullmatch(urlparse(self.path).path):
            super().do_GET()
        else:
            self.answer(404, "Not a part of the experiment")

    def do_POST(self) -> None:
        name, size = self.query("file"), int(self.headers.get("Content-Length", 0))
        content = self.rfile.read(size) if 0 < size <= MOST_BYTES else b""
        if not (FILE_NAME.fullmatch(name) and content and len(content) == size):
            self.answer(400, "Expected a subject's file")
            return
        with WRITING:
            keep(self.server.folder / name, content)
        self.answer(200, "Received")


def make_server(
    experiment: str, folder: str, port: int | str = 8000, host: str = "127.0.0.1"
) -> ThreadingHTTPServer:
    server = ThreadingHTTPServer((host, int(port)), partial(Handler, directory=experiment))
    server.folder = Path(folder)
    server.folder.mkdir(parents=True, exist_ok=True)
    return server


if __name__ == "__main__":
    if not 3 <= len(sys.argv) <= 5:
        sys.exit(__doc__)
    make_server(*sys.argv[1:]).serve_forever()
