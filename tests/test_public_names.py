import inspect

import pytest

import matnet


@pytest.mark.parametrize("public", [matnet.Run.show, matnet.Record, matnet.predict])
def test_a_signature_can_be_inspected_before_its_types_are_imported(public):
    assert inspect.signature(public).parameters
