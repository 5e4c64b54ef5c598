"""Runs the survey's rows on a tiny input, except those that need the Python peers.

Usage: survey_test.py BUILD
"""

import importlib.util
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

if importlib.util.find_spec("numpy") is None:
    sys.exit(77)

BUILD = sys.argv.pop()
BENCH = Path(__file__).resolve().parents[2] / "apps/bench"
sys.path.insert(0, str(BENCH))


class Survey(unittest.TestCase):
    def test_every_row_runs_and_gives_a_time_and_a_ratio(self):
        from survey_rows import GROUPS

        with tempfile.TemporaryDirectory() as cache:
            options = ["--members", "200", "--runs", "1", "--build", BUILD, "--cache", cache]
            command = [sys.executable, BENCH / "survey.py", "^(?!Reading)", *options]
            table = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        lines = [line.split(" | ") for line in table.splitlines() if line.startswith("| `")]
        titles = [row.title for name, rows in GROUPS.items() if name != "Reading" for row in rows]
        self.assertEqual([cells[0].removeprefix("| ") for cells in lines], titles)
        for _title, _against, milliseconds, ratio in lines:
            self.assertRegex(f"{milliseconds} {ratio}", r"^[\d,.]+ ([\d.]+x|1/[\d,]+) \|$")


if __name__ == "__main__":
    unittest.main()
