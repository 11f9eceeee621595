"""Pyodide, NumPy and pydantic: fetched once, trimmed, compiled, and kept in the user's cache."""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from matnet.errors import UserError
from matnet.progress import tell

PYODIDE = "314.0.8"
_FONT = "@fontsource-variable/source-sans-3"
_FROM_NPM = (f"pyodide@{PYODIDE}", f"{_FONT}@5.3.2", "spdx-license-list@6.12.0", "esbuild@0.28.2")
_WHEELS = (
    *("numpy==2.6.0", "pydantic==2.14.4", "pydantic-core==2.50.5"),
    *("annotated-types==0.9.0", "typing-extensions==4.16.0", "typing-inspection==0.4.5"),
)
_FOR_WEBASSEMBLY = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")

_UNUSED_IN_PYTHON = """
    _pydatetime.py _pydecimal.py _pyio.py _pyrepl argparse.py bdb.py cmd.py compileall.py
    configparser.py dbm doctest.py encodings/cp[!4]* encodings/euc* encodings/iso* encodings/mac*
    ftplib.py html/parser.py http imaplib.py logging/config.py logging/handlers.py mailbox.py
    mimetypes.py modulefinder.py multiprocessing optparse.py pdb.py pickletools.py plistlib.py
    poplib.py profile.py pstats.py pydoc.py smtplib.py socketserver.py sqlite3 symtable.py trace.py
    unittest urllib/request.py wave.py wsgiref xml xmlrpc
"""
_UNUSED_IN_WHEELS = """
    **/*.pyi **/*.pxd **/tests bin numpy/_core/*_tests.* numpy/_core/include numpy/_core/lib
    numpy/_pyinstaller numpy/f2py numpy/fft numpy/linalg/lapack_lite.* numpy/polynomial
    numpy/random/_examples numpy/random/lib numpy/testing pydantic/mypy.py pydantic/v1
"""
_COMPILER = Path(__file__).with_name("compile.js")


def runtime() -> Path:
    """A folder with `public/`, which goes into a site as it is, and Pyodide for Node.js."""
    recipe = hashlib.sha256(Path(__file__).read_bytes() + _COMPILER.read_bytes()).hexdigest()
    folder = user_cache_path("matnet", ensure_exists=True) / f"runtime-{recipe[:12]}"
    if not folder.exists():
        with TemporaryDirectory(dir=folder.parent) as scratch:
            _make(Path(scratch, "runtime"), Path(scratch))
            # Another build may have got there first.
            if not folder.exists():
                Path(scratch, "runtime").rename(folder)
    return folder


def compile_python(runtime: Path, folder: Path, packed: Path | None = None) -> None:
    """Replace each source file by Pyodide's bytecode, and write the folder to any `packed` file."""
    pyodide = runtime / "node_modules" / "pyodide" / "pyodide.mjs"
    script = ("--input-type=module", "--eval", _COMPILER.read_text("utf-8"), pyodide.as_uri())
    _run("compile Python for the browser", "node", *script, folder, packed or "")


def bundle(runtime: Path, entry: Path, out: Path) -> None:
    """Join a script with its imports: a plain file server is slow to hand over sixty files."""
    esbuild = runtime / "node_modules" / "esbuild" / "bin" / "esbuild"
    options = ("--bundle", "--minify", "--format=esm", f"--outfile={out}")
    _run("bundle the scripts", "node", esbuild, entry, *options)


def _make(folder: Path, scratch: Path) -> None:
    public, python = folder / "public", scratch / "python"
    public.mkdir(parents=True)
    tell("Fetching Pyodide", 0)
    npm = ("install", "--ignore-scripts", "--no-audit", "--no-package-lock", "--prefix", folder)
    _run(f"fetch Pyodide {PYODIDE}", "npm", *npm, *_FROM_NPM)
    tell("Fetching NumPy and pydantic", 0.2)
    pip = ("-m", "pip", "download", "--only-binary=:all:", "--no-deps", *_FOR_WEBASSEMBLY)
    _run("fetch the WebAssembly wheels", sys.executable, *pip, "--dest", scratch, *_WHEELS)

    tell("Compiling", 0.4)
    pyodide = folder / "node_modules" / "pyodide"
    shutil.unpack_archive(pyodide / "python_stdlib.zip", python / "library")
    for wheel in scratch.glob("*.whl"):
        shutil.unpack_archive(wheel, python / "packages", "zip")
    (public / "licences.txt").write_text(_licences(folder, python / "packages"), "utf-8")
    _remove(python / "library", _UNUSED_IN_PYTHON)
    _remove(python / "packages", f"{_UNUSED_IN_WHEELS} *.dist-info")
    compile_python(folder, python / "packages", public / "packages.bin")
    tell("Compiling", 0.8)
    compile_python(folder, python / "library")
    with zipfile.ZipFile(library := scratch / "python_stdlib.zip", "w") as archive:
        for file in sorted((python / "library").rglob("*.pyc")):
            archive.write(file, file.relative_to(python / "library"))

    # A plain file server compresses nothing, so the worker inflates these itself.
    for file in (library, pyodide / "pyodide.asm.wasm", pyodide / "pyodide.asm.mjs"):
        (public / f"{file.name}.bin").write_bytes(gzip.compress(file.read_bytes(), mtime=0))
    for script in ("latin", "greek"):
        font = (
            folder / "node_modules" / _FONT / "files" / f"source-sans-3-{script}-wght-normal.woff2"
        )
        shutil.copy(font, public / f"{script}.woff2")
    # Not every server knows that .mjs is JavaScript.
    shutil.copy(pyodide / "pyodide.mjs", public / "pyodide.js")
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (public / "pyodide-lock.json").write_text(json.dumps(lock))


def _licences(folder: Path, packages: Path) -> str:
    def text(name: str) -> str:
        listed = folder / "node_modules" / "spdx-license-list" / "licenses" / f"{name}.json"
        return str(json.loads(listed.read_bytes())["licenseText"])

    texts = {
        f"Pyodide {PYODIDE}. Its source is at https://github.com/pyodide/pyodide": text("MPL-2.0"),
        "Python 3.14, without docstrings and some modules. Source: https://www.python.org": text(
            "Python-2.0.1"
        ),
        "Source Sans 3": (folder / "node_modules" / _FONT / "LICENSE").read_text("utf-8"),
    }
    for file in sorted(packages.glob("*.dist-info/licenses/**/*")):
        if file.is_file():
            texts[file.relative_to(packages).as_posix()] = file.read_text("utf-8")
    return "".join(f"==== {title}\n\n{text}\n\n" for title, text in texts.items())


def _remove(folder: Path, patterns: str) -> None:
    for pattern in patterns.split():
        for path in sorted(folder.glob(pattern), reverse=True):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _run(purpose: str, program: str, *arguments: str | Path) -> None:
    if not (found := shutil.which(program)):
        raise UserError(
            f"matnet site needs {program} to {purpose}, and cannot find it. "
            "Install Node.js 26 or later, which brings npm."
        )
    done = subprocess.run([found, *arguments], capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-6:])
        raise UserError(
            f"Could not {purpose}. It needs pip, Node.js 26 or later, and the first time a "
            f"connection to PyPI and npm. {Path(program).name} said:\n{said}"
        )
