import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import matnet
from matnet.reading.frames import text_frame

ROOT = Path(__file__).parents[1]
PAGES = sorted((ROOT / "docs").glob("*.md"))


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), flags=re.S)


@pytest.fixture(autouse=True)
def folder_with_birds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    birds = text_frame(matnet.load("penguins").table(matnet.Setup()))
    birds.to_csv("birds.csv", index=False)
    birds.drop(columns="species").head().to_csv("new.csv", index=False)


def with_commands():
    for page in PAGES:
        if commands := "".join(blocks(page, "sh")):
            marks = [pytest.mark.slow] if "matnet site" in commands else []
            yield pytest.param(commands, id=page.stem, marks=marks)


@pytest.mark.parametrize("commands", [*with_commands()])
def test_every_command_in_the_manual_works(commands):
    for line in commands.splitlines():
        done = subprocess.run(line, shell=True, capture_output=True, text=True)
        assert done.returncode == 0, (line, done.stderr)


@pytest.mark.parametrize("code", [code for page in PAGES for code in blocks(page, "python")])
def test_every_python_example_in_the_manual_runs(code, capfd):
    exec(code, {})
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.stem)
def test_every_link_in_the_manual_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), flags=re.M)
            assert anchor in [re.sub("[:`]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_manual_names_every_setting_and_equation():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in matnet.Setup.model_fields if f"`{name}`" not in manual] == []
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", manual, flags=re.M))
    assert [number for number in range(1, 27) if f"({number})" not in first_cells] == []
