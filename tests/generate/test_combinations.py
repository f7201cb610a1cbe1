"""Mixes of options that no test of one option would try. `make sweep` tries many more."""

import combinations
import pytest


@pytest.mark.parametrize("seed", range(200))
def test_every_wish_holds_or_is_owned_up_to(seed):
    combinations.try_case(seed)
