import pytest

from matnet import Run, predict
from matnet.data import DataSettings, from_bytes

ROWS = "".join(f"{n * 1.5},{'ab'[n % 2]}\n" for n in range(30))


def file_with(name, encoding):
    return from_bytes("air.csv", f"{name},kind\n{ROWS}".encode(encoding))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((unit, "cp1252") for unit in ("µg/m³", "PM2.5 µg/m³", "NO2 (µg/m³)", "°F", "kg/m²")),
        ("µg/m³", "utf-8"),
        ("pył µg młody", "cp1250"),
        ("溫度", "big5"),
        ("温度", "gb18030"),
    ],
)
def test_a_lone_unit_does_not_pass_for_another_language(name, encoding):
    assert file_with(name, encoding).table(DataSettings()).names == [name, "kind"]


@pytest.mark.parametrize("encoding", ["cp1252", "cp1251", "cp1250"])
def test_a_file_that_needed_its_encoding_named_can_be_predicted(encoding):
    source = file_with(b"L\xe6ngde \xf8".decode(encoding), encoding)
    run = Run(source, encoding=encoding)
    assert predict(run, source).answers["kind"].notna().all()


def test_a_note_shows_a_word_as_the_guessed_encoding_reads_it():
    table = file_with("Größe (m)", "cp1252").table(DataSettings())
    assert any('cp1252, it has "Größe"' in note for note in table.notes)
    assert not file_with("Größe (m)", "utf-8").table(DataSettings()).notes
