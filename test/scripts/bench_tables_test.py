"""The arithmetic behind the benchmark's tables."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "apps/bench"))

from contenders import Measurement
from tables import Row, Series, equal_quality, serial_share, summary


def series(*seconds):
    return Series("peer", 0, [Measurement({"all": each}) for each in seconds])


class Tables(unittest.TestCase):
    def test_a_steady_peer_allows_a_thousandth(self):
        self.assertTrue(equal_quality([0.4991] * 7, [0.5] * 7))
        self.assertFalse(equal_quality([0.4989] * 7, [0.5] * 7))

    def test_an_unsteady_peer_allows_its_interquartile_range(self):
        theirs = [0.1, 0.49, 0.5, 0.51, 0.9]
        self.assertTrue(equal_quality([0.481] * 5, theirs))
        self.assertFalse(equal_quality([0.479] * 5, theirs))

    def test_the_serial_share_inverts_amdahls_law(self):
        self.assertAlmostEqual(serial_share(1 / (0.2 + 0.8 / 4), threads=4), 0.2)

    def test_speedups_are_ratios_of_medians_in_a_geometric_mean(self):
        rows = [
            Row("a", "all", series(1, 1, 50), series(0, 2, 2)),
            Row("b", "all", series(1), series(8)),
        ]
        self.assertIn("4.00x in the geometric mean, 2.00x at the least", summary(rows))


if __name__ == "__main__":
    unittest.main()
