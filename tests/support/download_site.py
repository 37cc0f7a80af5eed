"""A loopback stand-in for the site that serves MicroPython."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def official_name(model):
    return f"{model}-20250415-v1.25.0.uf2"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix("/firmware/")
        self.server.requests.append(name)
        content = self.server.files.get(name)
        with suppress(ConnectionError):  # the client may have had enough
            if content is None:
                self.send_error(404)
            elif callable(content):
                content(self)
            else:
                self.begin(len(content))
                self.wfile.write(content)

    def begin(self, length):
        self.send_response(200)
        self.send_header("Content-Length", str(length))
        self.end_headers()

    def log_message(self, *_):
        """Keep the tests' stderr for picomaze."""


class DownloadSite(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/firmware"
        self.files = {}
        self.requests = []
        self.closing = threading.Event()

    def offer(self, model, content):
        """`content` is bytes, or a function that is given the request handler to answer with."""
        self.files[official_name(model)] = content

    def close(self):
        """After this, connections are refused."""
        self.closing.set()
        self.shutdown()
        self.server_close()


@contextmanager
def download_site(monkeypatch, cache):
    """Serve, and point picomaze and its child processes at the site and at the folder `cache`."""
    site = DownloadSite()
    threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("PICOMAZE_FIRMWARE_URL", site.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for variable in ("XDG_CACHE_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(cache))
    try:
        yield site
    finally:
        site.close()
