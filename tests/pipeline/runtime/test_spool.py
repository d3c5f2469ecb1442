import errno

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.runtime.spool import Spool


@given(st.lists(st.tuples(st.text(max_size=3), st.integers(), st.booleans())))
def test_a_spool_is_a_dict_in_order_of_key(steps):
    expected = {}
    with Spool() as spool:
        for key, value, replaces in steps:
            if replaces:
                spool[key] = expected[key] = value
            else:
                assert spool.setdefault(key, value) == expected.setdefault(key, value)
        assert list(spool.values()) == [expected[key] for key in sorted(expected)]
        assert spool.get("no such key", 7) == 7


def test_a_full_disk_is_the_usual_error_and_leaves_nothing(tmp_path):
    with pytest.raises(OSError) as raised, Spool(tmp_path) as spool:
        spool._database.execute("PRAGMA max_page_count = 8")
        spool["large"] = bytes(2**20)
    assert raised.value.errno == errno.ENOSPC
    assert not list(tmp_path.iterdir())
