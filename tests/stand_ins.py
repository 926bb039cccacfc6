"""Small servers on this machine that act as JATOS's and DataPipe's sources say that those do."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from threading import Lock
from urllib.parse import parse_qsl, urlparse
from zipfile import ZipFile


class Handler(BaseHTTPRequestHandler):
    def answer(self, status, content=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(content if isinstance(content, bytes) else json.dumps(content).encode())

    def body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def log_message(self, *arguments):
        pass


def server_of(handler, **state):
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    vars(server).update(state)
    return server


JATOS_SCRIPT = b"""
const jatos = {studyId: "1"};
{
  const post = async (path, body) => {
    if (!(await fetch(path, {method: "POST", body})).ok) throw "refused";
  };
  let batch;
  const sync = async () => { batch = await (await fetch("batch")).json() };
  const ready = fetch("initData").then(async (got) => Object.assign(jatos, await got.json())).then(sync);
  jatos.onLoad = (then) => ready.then(then);
  jatos.uploadResultFile = (text, name) => post(`files/${name}`, text);
  jatos.batchSession = {
    get: (name) => batch.data[name],
    set: (name, value) => post("batch", JSON.stringify({version: batch.version, name, value})).finally(sync),
  };
  jatos.endStudy = (successful, message, showEndPage = true) => {
    if (showEndPage) location.href = `end?successful=${successful}`;
    else return fetch(`end?successful=${successful}`);
  };
}
"""


class Jatos(Handler):
    """Each opening of the link is a run, and each load of its page has a folder of results of its own.

    A second load fails the run unless the component is reloadable. The batch's session refuses a change that
    was made from an old version.
    """

    def do_GET(self):
        address, server = urlparse(self.path), self.server
        query = dict(parse_qsl(address.query))
        if address.path == "/publix/link":
            if "GeneralMultiple" not in server.study["batchList"][0]["allowedWorkerTypes"]:
                return self.answer(403)
            server.runs.append({"query": query, "loads": 0, "state": "STARTED"})
            return self.answer(303, Location=f"/publix/{len(server.runs)}/task/start")
        number, name = re.fullmatch(r"/publix/(\d+)/task/(.*)", address.path).groups()
        run, (component,) = server.runs[int(number) - 1], server.study["componentList"]
        if name == "start":
            run["loads"] += 1
            run["state"] = "FAIL" if run["loads"] > 1 and not component["reloadable"] else run["state"]
            if run["state"] != "STARTED":
                return self.answer(403)
            name = component["htmlFilePath"]
        if name == "end":
            run["state"] = "FINISHED" if query["successful"] == "true" else "FAIL"
            return self.answer(200, b"<body data-stopped>The end page</body>", Content_Type="text/html")
        special = {
            "jatos.js": JATOS_SCRIPT,
            "initData": {"urlQueryParameters": run["query"]},
            "batch": server.batch,
        }
        content = special.get(name) or server.assets[name]
        return self.answer(200, content, Content_Type=guess_type(name)[0] or "application/json")

    def do_POST(self):
        number, name = re.fullmatch(r"/publix/(\d+)/task/(.*)", self.path).groups()
        run, batch, content = self.server.runs[int(number) - 1], self.server.batch, self.body()
        if run["state"] != "STARTED":
            return self.answer(403)
        if name == "batch":
            change = json.loads(content)
            with self.server.lock:
                if change["version"] != batch["version"]:
                    return self.answer(409)
                batch.update(
                    version=batch["version"] + 1, data=batch["data"] | {change["name"]: change["value"]}
                )
            return self.answer(200)
        path = self.server.folder / f"study_result_{number}/comp-result_{number}{run['loads']}" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return self.answer(200)


def jatos(jzip, folder):
    """JATOS imports an archive with one .jas file and one folder, which that file names."""
    with ZipFile(jzip) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    (properties,) = (
        json.loads(files.pop(name)) for name in list(files) if "/" not in name and name.endswith(".jas")
    )
    study = properties["data"]
    assert properties["version"] == "3" and {name.partition("/")[0] for name in files} == {study["dirName"]}
    assets = {name.partition("/")[2]: content for name, content in files.items()}
    batch = {"version": 1, "data": {}}
    return server_of(Jatos, study=study, assets=assets, runs=[], batch=batch, folder=folder, lock=Lock())


class DataPipe(Handler):
    """It takes JSON from any origin, wants a column `trial_type` by default, and never replaces a file."""

    def do_OPTIONS(self):
        self.answer(204, Access_Control_Allow_Origin="*", Access_Control_Allow_Headers="Content-Type")

    def do_POST(self):
        sent = json.loads(self.body()) if self.headers["Content-Type"] == "application/json" else {}
        if not {"experimentID", "filename", "data"} <= sent.keys():
            error = "MISSING_PARAMETER"
        elif sent["experimentID"] != "abc123":
            error = "EXPERIMENT_NOT_FOUND"
        elif "trial_type" not in sent["data"].partition("\n")[0].split(","):
            error = "INVALID_DATA"
        elif (path := self.server.folder / sent["filename"]).exists():
            error = "FILE_EXISTS"
        else:
            path.write_text(sent["data"])
            error = "DATA_PERSIST_ERROR" if self.server.loses_receipts else None
        content = {"error": error} if error else {"message": "Success"}
        self.answer(400 if error else 201, content, Access_Control_Allow_Origin="*")


def datapipe(folder):
    return server_of(DataPipe, folder=folder, loses_receipts=False)
