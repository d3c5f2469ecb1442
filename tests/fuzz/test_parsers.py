"""Any damage to a file gives a result or our own error. SLUICE_FUZZ sets how many damaged files a target gets."""

import os
from random import Random

import pytest

from pipeline.errors import SluiceError

from .mutations import mutated
from .targets import TARGETS

COUNT = int(os.environ.get("SLUICE_FUZZ", "24"))


def damaged(name, number):
    random = Random(f"{name} {number}")
    file, content = random.choice(sorted(TARGETS[name].contents.items()))
    return {file: mutated(content, random)}


@pytest.mark.parametrize("name", TARGETS)
def test_a_damaged_file_gives_a_result_or_a_message(name):
    TARGETS[name].run({})
    for number in range(COUNT):
        try:
            TARGETS[name].run(changed := damaged(name, number))
        except SluiceError as error:
            assert str(error).encode()
        except Exception as error:
            error.add_note(f"The input is damaged({name!r}, {number}): {changed!r:.2000}")
            raise
