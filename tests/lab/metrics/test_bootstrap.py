import pytest

from reqloom.lab.metrics.bootstrap import interval


def test_a_large_sample_gets_the_normal_interval_and_always_the_same():
    coins = [0, 1] * 200

    assert interval(coins) == pytest.approx((0.451, 0.549), abs=0.005)
    assert interval(coins) == interval(coins)
