"""The ways in which users get osimlint, starting from the files as they stand in the work tree."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml

from osimlint.prose.formats import FORMATS

ROOT = Path(__file__).parent.parent
EXAMPLE = "Souffle the dataset for analysis.\n"
FOUND = "1:1: Souffle looks unrelated; did you mean Shuffle?\n"
TURKISH = "Seçim şampanyası dün başladı.\n"
FOUND_IN_TURKISH = r"tr.md:1:7: şampanyası looks [ a-z]+; did you mean kampanyası\?\n"
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "core.compression=0"]
OFFLINE = ["unshare", "--map-root-user", "--net"]


def run(*command, cwd, status=0):
    # Byte-compiling every dependency would take most of the time.
    environment = os.environ | {"PIP_COMPILE": "0"}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout + result.stderr


def commit_all(folder):
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Start"]):
        run(*GIT, *command, cwd=folder)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    copy = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    commit_all(copy)
    return copy


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, cwd=repository)
    [built] = folder.iterdir()
    return built


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """The bin folder of a new virtual environment."""
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder)
    return folder / "bin"


def test_the_wheel_is_under_100_mb_and_holds_no_other_pack(wheel):
    assert wheel.stat().st_size < 100_000_000
    with ZipFile(wheel) as archive:
        tops = {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert tops == {"osimlint", "osimlint_en"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installation_lints_offline_and_without_the_extras(
    source, wheel, repository, programs, tmp_path
):
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "uninstall", "--yes", "osimlint", cwd=tmp_path)
    run(*pip, "install", wheel if source == "wheel" else f"git+{repository.as_uri()}", cwd=tmp_path)
    installed = {path.name for path in programs.parent.glob("lib/*/site-packages/*")}
    assert "osimlint_en" in installed
    assert not installed & {"torch", "fasttext", "nltk"}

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
    files = {file.name for file in (repository / "models/tr").iterdir()} - {"pyproject.toml"}
    size = re.search(r"osimlint_tr\S+ size=(\d+)", run(*pip, *command, cwd=repository))
    assert int(size[1]) < 100_000_000
    assert {file.name for file in programs.parent.glob("lib/*/*/osimlint_tr/*.*")} == files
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


def test_the_hook_is_given_every_supported_type():
    hook, _ = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    names = [pattern.replace("*", "docs/a") for each in FORMATS for pattern in each.patterns]
    assert [name for name in names if not re.search(hook["files"], name)] == []
