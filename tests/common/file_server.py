"""A web server that misbehaves on request."""

import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class FileServer(ThreadingHTTPServer):
    """Serves `files`, a dict of path to bytes. Each of `faults` spoils one request, in order:

    `("drop", bytes)` hangs up part-way, and `("status", code, headers)` sends only that.
    """

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = files
        self.faults = []
        self.honours_range = True
        self.requests = []
        self.bytes_sent = 0
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append((self.path, self.headers))
        fault, *details = server.faults.pop(0) if server.faults else [None]
        content = server.files.get(self.path.partition("?")[0])
        if fault == "status" or content is None:
            return self._head(*(details if fault == "status" else (404, {})))
        status, size = 200, len(content)
        headers = {"ETag": f'"{zlib.crc32(content)}"'}
        unchanged = self.headers.get("If-Range", headers["ETag"]) == headers["ETag"]
        if "Range" in self.headers and server.honours_range and unchanged:
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            if start >= size:
                return self._head(416, {"Content-Range": f"bytes */{size}"})
            status, content = 206, content[start:]
            headers["Content-Range"] = f"bytes {start}-{size - 1}/{size}"
        self._head(status, headers, len(content))
        if self.command == "GET":
            content = content[: details[0]] if fault == "drop" else content
            server.bytes_sent += len(content)
            self.wfile.write(content)

    do_HEAD = do_GET

    def _head(self, status, headers, length=0):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": length}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
