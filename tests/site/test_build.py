from pathlib import Path

import pytest
from click.testing import CliRunner

from matnet import Run, UserError, load
from matnet.cli import main
from matnet.data import DataSettings, from_bytes
from matnet.lessons.lesson import OWN_FOLDER
from matnet.session.offers import base_address, link
from matnet.session.session import Session
from matnet.site import runtime
from matnet.site.published import Published, publish, published
from matnet.stage.view import View
from matnet.storage.link import Link


def site(*arguments):
    return CliRunner().invoke(main, ["site", *map(str, arguments)], catch_exceptions=False)


def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = site(tmp_path)
    assert (result.exit_code, "did not make it" in result.output) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.slow
def test_a_second_build_unpublishes_the_table_and_keeps_what_the_teacher_added(tmp_path):
    (table := tmp_path / "marks.csv").write_text("hours,mark\n1,4\n2,6\n3,9\n")
    first = site(folder := tmp_path / "site", "--data", table)
    assert 'can read all 3 rows of "marks.csv"' in first.output
    (old,) = folder.glob("app-*")
    (folder / "CNAME").write_text("example.org")
    assert site(folder).exit_code == 0
    assert (old.exists(), (folder / "CNAME").read_text()) == (False, "example.org")

    licences = (folder / "licences.txt").read_text("utf-8")
    for words in ("Mozilla Public License", "NumPy Developers", "pydantic_core", "Plotly"):
        assert words in licences
    assert sum(file.stat().st_size for file in folder.rglob("*.bin")) < 9.8e6


def test_a_missing_npm_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setenv("PATH", "")
    result = site(tmp_path / "site")
    assert (result.exit_code, "Install Node.js" in result.output) == (2, True)
    assert not list(tmp_path.iterdir())


def test_a_published_table_trains_as_its_file_does(tmp_path):
    rows = "".join(f"{n},5;0{n % 3};{n % 28 + 1}.1.2020;{'ab'[n % 2]}\n" for n in range(40))
    (path := tmp_path / "t.csv").write_text(f"Title\n\nsize;zip;day;kind\n{rows}")
    publish([load(path)], tmp_path)
    (source,) = published(tmp_path)
    original = Run(path)
    for run in (Run(source), Run(source, **original.setup.given())):
        assert (run.setup, run.loss) == (original.setup, original.loss)
    with pytest.raises(UserError, match="in another way"):
        Run(source, separator=",")


@pytest.mark.parametrize("typed", ["example.org/a", "https://example.org/a/index.html?x=1#y"])
def test_a_public_address_is_tidied(typed):
    assert base_address(typed) == "https://example.org/a/"


@pytest.mark.parametrize("typed", ["javascript://x", "two words", "ftp://example.org"])
def test_a_public_address_must_be_a_web_address(typed):
    with pytest.raises(UserError, match="not a web address"):
        base_address(typed)


def test_a_link_that_is_already_out_opens_on_a_site_that_is_built_again(tmp_path):
    loss, address = (Path(__file__).parents[1] / "storage/links_2.txt").read_text().split()[:2]
    publish([Link(address).source()], tmp_path)
    session = Session(published(tmp_path))
    session.open_address(address)
    assert (type(session.run.source), session.run.loss) == (Published, pytest.approx(float(loss)))


@pytest.mark.parametrize(("given", "words"), [(False, "with --data"), (True, "has changed")])
def test_a_lesson_whose_table_is_not_published_is_refused(tmp_path, monkeypatch, given, words):
    monkeypatch.setenv(OWN_FOLDER, str(tmp_path))
    (table := tmp_path / "marks.csv").write_text("hours,mark\n1,4\n2,6\n3,9\n")
    texts = "".join(f'{key} = "Mine"\n' for key in ("title", "question", "text", "task"))
    moment = f'[[moments]]\ncaption = "Look"\nlink = "{link(Run(table).snapshot, View())}"'
    (tmp_path / "mine.toml").write_text(texts + moment)
    table.write_text("hours,mark\n1,4\n2,6\n3,8\n")
    result = site(tmp_path / "site", *["--data", table] * given)
    assert (result.exit_code, words in result.output) == (2, True)


@pytest.mark.parametrize(("cell", "copies"), [("{}.5", 1), ("{}/01/2024", 2)])
def test_a_table_is_stored_once_for_the_editions_that_read_it_alike(tmp_path, cell, copies):
    rows = "".join(f"{cell.format(n)},{n % 3}.5\n" for n in range(1, 21))
    source = from_bytes("mine.csv", f"x,y\n{rows}".encode())
    publish([source], tmp_path)
    assert len([*tmp_path.rglob(f"{source.digest}-*")]) == copies
    (copy,) = published(tmp_path)
    for reader in (None, 1, 2, 3):
        settings = DataSettings(reader=reader)
        assert copy.table(settings).to_json() == source.table(settings).to_json()
