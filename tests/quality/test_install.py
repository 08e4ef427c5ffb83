"""The ways in which users get osimlint, starting from the files as they stand in the work tree."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml

ROOT = Path(__file__).parents[2]
EXAMPLE = "Souffle the dataset for analysis.\n"
FOUND = "1:1: Souffle looks unrelated; did you mean Shuffle?\n"
TURKISH = "Seçim şampanyası dün başladı.\n"
FOUND_IN_TURKISH = r"tr.md:1:7: şampanyası looks [ a-z]+; did you mean kampanyası\?\n"
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "core.compression=0"]
OFFLINE = ["unshare", "--map-root-user", "--net"]
PACKAGES = {"osimlint": "server/osimlint", "osimlint_en": "models/en", "osimlint_tr": "models/tr"}


def run(*command, cwd, status=0):
    # Byte-compiling every dependency would take most of the time.
    environment = os.environ | {"PIP_COMPILE": "0"}
    if command[0] != OFFLINE[0]:
        del environment["PYTHONWARNINGS"]  # Those of pip and pre-commit are not ours to mend.
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout + result.stderr


def commit_all(folder):
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Start"]):
        run(*GIT, *command, cwd=folder)


@contextmanager
def nothing_left_in(folder):
    before = set(folder.rglob("*"))
    yield
    assert set(folder.rglob("*")) == before


def tracked(repository, package):
    """The files that a package should install, as a wheel names them."""
    names = run("git", "ls-files", cwd=repository / PACKAGES[package]).splitlines()
    return {f"{package}/{name}" for name in names if name not in ("pyproject.toml", "setup.py")}


def licences(distribution):
    names = distribution.metadata.get_all("License-File")
    return {distribution.read_text(f"licenses/{name}") for name in names}


def texts(*names):
    return {(ROOT / name).read_text(encoding="utf-8") for name in names}


@pytest.fixture(scope="module", autouse=True)
def _uncompressed_wheels(tmp_path_factory):
    """Compressing the models would take most of each build's time."""
    file = tmp_path_factory.mktemp("setuptools") / "setup.cfg"
    file.write_text("[bdist_wheel]\ncompression = stored\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DIST_EXTRA_CONFIG", str(file))
        yield


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    copy = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    commit_all(copy)
    for folder in PACKAGES.values():
        for stray in ("__pycache__/a.cpython-311.pyc", ".DS_Store", "a.py.orig", "a.py~"):
            (copy / folder / stray).parent.mkdir(exist_ok=True)
            (copy / folder / stray).touch()
    return copy


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    with nothing_left_in(repository):
        run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, cwd=repository)
    [built] = folder.iterdir()
    return built


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The bin folder of a new virtual environment."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder)
    return folder / "bin"


def test_the_wheel_holds_the_code_and_the_english_model_and_nothing_else(wheel, repository):
    with ZipFile(wheel) as archive:
        files = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert files == tracked(repository, "osimlint") | tracked(repository, "osimlint_en")


def test_the_wheel_carries_its_licence_and_notices(wheel):
    [distribution] = distributions(path=[str(wheel)])
    assert licences(distribution) == texts("LICENSE", "models/en/NOTICE.md")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installation_lints_offline_and_without_the_extras(
    source, wheel, repository, programs, tmp_path
):
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "uninstall", "--yes", "osimlint", cwd=tmp_path)
    run(*pip, "install", wheel if source == "wheel" else f"git+{repository.as_uri()}", cwd=tmp_path)
    installed = {path.name for path in programs.parent.glob("lib/*/site-packages/*")}
    assert "osimlint_en" in installed
    assert not installed & {"torch", "fasttext", "nltk", "pyphen"}

    (tmp_path / "a.txt").write_text(EXAMPLE)
    osimlint = [*OFFLINE, programs / "osimlint"]
    assert run(*osimlint, "--no-cache", "a.txt", cwd=tmp_path, status=1) == f"a.txt:{FOUND}"
    assert "shuffle" in run(*osimlint, "explain", "a.txt:1:1", cwd=tmp_path).lower()
    advice = run(*osimlint, "train", "a.txt", "--out", "model", cwd=tmp_path, status=2)
    assert 'pip install ".[train]"' in advice


def test_the_turkish_pack_installs_apart_as_the_hint_says(wheel, repository, programs, tmp_path):
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "install", wheel, cwd=tmp_path)
    (tmp_path / "tr.md").write_text(TURKISH, encoding="utf-8")
    osimlint = [*OFFLINE, programs / "osimlint", "tr.md"]
    command = run(*osimlint, cwd=tmp_path).partition("run: pip ")[2].split()[:2]
    with nothing_left_in(repository):
        run(*pip, *command, cwd=repository)
    [packages] = programs.parent.glob("lib/*/site-packages")
    [pack] = distributions(name="osimlint-tr", path=[str(packages)])
    files = {str(file) for file in pack.files if ".dist-info/" not in str(file)}
    assert files == tracked(repository, "osimlint_tr")
    assert licences(pack) == texts("LICENSE", "models/tr/NOTICE.md")
    assert re.fullmatch(FOUND_IN_TURKISH, run(*osimlint, cwd=tmp_path, status=1))


def test_the_hook_checks_prose_alone_and_a_file_named_train(repository, tmp_path):
    (tmp_path / "drafts").mkdir()
    for name in ("train", "a.md", "drafts/a.md", "data.csv", "deploy"):
        (tmp_path / name).write_text("#!/bin/sh\n" * (name == "deploy") + EXAMPLE)
    (tmp_path / "tool.py").write_text(f"# {EXAMPLE}")
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\0")
    (tmp_path / "osimlint.toml").write_text('exclude = ["drafts/"]')
    (tmp_path / "tr.md").write_text(TURKISH, encoding="utf-8")
    hook = {"id": "osimlint", "additional_dependencies": ["./models/tr"]}
    revision = run("git", "rev-parse", "HEAD", cwd=repository).strip()
    config = {"repos": [{"repo": str(repository), "rev": revision, "hooks": [hook]}]}
    (tmp_path / ".pre-commit-config.yaml").write_text(yaml.safe_dump(config))
    commit_all(tmp_path)
    output = run("pre-commit", "run", "--all-files", cwd=tmp_path, status=1)
    report, turkish = re.subn(FOUND_IN_TURKISH, "", output.partition("- exit code: 1\n")[2])
    assert turkish == 1
    assert sorted(report.strip().split("\n")) == f"a.md:{FOUND}train:{FOUND}".splitlines()


def test_the_commit_message_hook(repository, tmp_path):
    (tmp_path / "osimlint.toml").write_text('include = ["docs/"]')
    commit_all(tmp_path)
    message = ".git/COMMIT_EDITMSG"
    (tmp_path / message).write_text(f"{EXAMPLE}\n{TURKISH}\n# {EXAMPLE}", encoding="utf-8")
    stage = ["--hook-stage", "commit-msg", "--commit-msg-filename", message]
    output = run("pre-commit", "try-repo", repository, *stage, cwd=tmp_path, status=1)
    hint, finding = output.partition("- exit code: 1\n")[2].strip().split("\n")
    assert "additional_dependencies: [./models/tr]" in hint
    assert finding == f"{message}:{FOUND}".strip()


def test_the_steps_of_the_github_action_install_check_and_sum_up(repository, tmp_path, monkeypatch):
    (workspace := tmp_path / "workspace").mkdir()
    for name in ("my notes.md", "other.md"):
        (workspace / name).write_text(EXAMPLE)
    runner = {"GITHUB_ACTION_PATH": repository, "RUNNER_TEMP": tmp_path}
    runner |= {name: tmp_path / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    given = {"inputs.paths": "my notes.md\n", "inputs.turkish": "false", "inputs.fail": "false"}
    given["steps.python.outputs.python-path"] = sys.executable
    for step in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]:
        own = {name: given[value.strip("${ }")] for name, value in step.get("env", {}).items()}
        for name, value in (runner | own).items():
            monkeypatch.setenv(name, str(value))
        if "run" in step:
            output = run("bash", "-eo", "pipefail", "-c", step["run"], cwd=workspace)
    assert re.fullmatch(r"::warning file=my notes.md,line=1,.*\n", output)
    assert f"my notes.md:{FOUND}" in runner["GITHUB_STEP_SUMMARY"].read_text()
    assert re.fullmatch(r"digest=\w{40}\n", runner["GITHUB_OUTPUT"].read_text())
    assert any((tmp_path / "osimlint-results").iterdir())
