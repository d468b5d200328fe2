"""A static host that can be made to fail."""

import http.server
import os
import threading

PATH = "/jeux/nain/"


class Host:
    """Serves a folder under a sub-path. Like stock nginx, it knows no type for `.mjs`."""

    def __init__(self, folder):
        self.folder = folder
        self.down = False
        self.cache = "no-store"
        self.types = dict.fromkeys((".mjs", ".wasm"), "application/octet-stream")
        self.answers = {}
        """By the end of a file's name: a status, bytes to send instead, or None to hang up."""
        self.asked = []
        self.held = None
        """An event that Python's files wait for."""
        self._server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.host = self
        self._server.handle_error = lambda *_: None  # browsers hang up when they leave a page
        self.address = f"http://127.0.0.1:{self._server.server_port}{PATH}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        if self.held:
            self.held.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(http.server.SimpleHTTPRequestHandler):
    def guess_type(self, path):
        suffix = os.path.splitext(path)[1]
        return self.server.host.types.get(suffix) or super().guess_type(path)

    def do_GET(self):
        host, path = self.server.host, self.path.partition("?")[0]
        host.asked.append(path)
        if host.held and "pyodide" in path:
            host.held.wait(300)
        answer = next((a for end, a in host.answers.items() if path.endswith(end)), True)
        if host.down or answer is None:
            return
        if answer is True and path.startswith(PATH):
            self.directory, self.path = str(host.folder), "/" + self.path.removeprefix(PATH)
            super().do_GET()
        elif isinstance(answer, bytes):
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            self.end_headers()
            self.wfile.write(answer)
        else:
            self.send_error(404 if answer is True else answer)

    def end_headers(self):
        self.send_header("Cache-Control", self.server.host.cache)
        super().end_headers()

    def log_message(self, *_):
        pass
