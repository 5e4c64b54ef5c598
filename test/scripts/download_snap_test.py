"""scripts/download-snap against a server on the loopback interface."""

import functools
import os
import shutil
import subprocess
import tempfile
import threading
import unittest
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ARCHIVES = ["facebook.tar.gz", "gplus.tar.gz", "twitter.tar.gz"]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_arguments):
        pass


class DownloadSnap(unittest.TestCase):
    def setUp(self):
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.site = scratch / "site"
        self.folder = scratch / "new folder"
        for name in ARCHIVES:
            stem = self.site / name.removesuffix(".tar.gz")
            shutil.make_archive(str(stem), "gztar", ROOT / "datasets", "town")

        handler = functools.partial(QuietHandler, directory=self.site)
        self.server = self.enterContext(HTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()
        self.addCleanup(self.server.shutdown)

    def download(self):
        url = f"http://127.0.0.1:{self.server.server_port}/"
        return subprocess.run(
            [ROOT / "scripts/download-snap", self.folder, url],
            env={**os.environ, "no_proxy": "127.0.0.1"},
            capture_output=True,
        ).returncode

    def files(self):
        return sorted(file.name for file in self.folder.iterdir())

    def test_the_three_archives_arrive_unchanged(self):
        self.assertEqual(self.download(), 0)
        self.assertEqual(self.files(), ARCHIVES)
        for name in ARCHIVES:
            self.assertEqual((self.folder / name).read_bytes(), (self.site / name).read_bytes())

    def test_a_second_run_fetches_only_what_failed(self):
        (self.site / "gplus.tar.gz").unlink()
        self.assertEqual(self.download(), 1)
        self.assertEqual(self.files(), ["facebook.tar.gz", "twitter.tar.gz"])

        (self.site / "twitter.tar.gz").rename(self.site / "gplus.tar.gz")
        self.assertEqual(self.download(), 0)
        self.assertEqual(self.files(), ARCHIVES)

    def test_what_is_not_a_whole_archive_is_not_kept(self):
        archive = self.site / "facebook.tar.gz"
        for content in (archive.read_bytes()[:-20], b"<html>Please log in</html>"):
            archive.write_bytes(content)
            self.assertEqual(self.download(), 1)
            self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
