"""What a person sees and types, through a pseudo-terminal."""

import os
import re
import shutil
import signal

import pexpect
import pytest

from stand_in import SLOW_WORD

ERROR = "You can download the file form the main server.\n"
OTHER_ERROR = "The company has more then ten years of experience.\n"
MENU = "quit > "


@pytest.fixture
def terminal(tmp_path):
    started = []

    def start(program, *args, **env):
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"} | env
        options = {"cwd": tmp_path, "env": environment, "encoding": "utf-8", "timeout": 120}
        # A test run in the background would pass on its deafness to Ctrl-C.
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        started.append(pexpect.spawn(program, list(args), dimensions=(24, 80), **options))
        return started[-1]

    yield start
    for process in started:
        process.close(force=True)


def finish(process):
    """The rest of the output, and the exit code."""
    output = process.read().replace("\r\n", "\n")
    process.close()
    return output, process.exitstatus


def answer(process, *lines):
    for line in lines:
        process.expect_exact(MENU)
        process.sendline(line)
    return finish(process)[1]


def test_the_word_is_coloured_unless_no_color_is_set(terminal, tmp_path):
    (tmp_path / "a.txt").write_text(ERROR)
    coloured, status = finish(terminal("osimlint", NO_COLOR=""))
    assert status == 1
    assert "file \x1b[1;31mform\x1b[0m the" in coloured
    plain, _ = finish(terminal("osimlint"))
    assert "1 finding in 1 file." in plain
    assert "a.txt:1:27" in plain
    assert "\x1b" not in plain


def test_a_long_line_is_cut_to_the_screen_with_the_carets_under_the_word(terminal, tmp_path):
    filler = "The boats lay still on the water. " * 4
    (tmp_path / "a.txt").write_text(f"{filler}{ERROR.strip()} {filler}")
    output, _ = finish(terminal("osimlint"))
    line, carets = re.search(r"( +1 \| .*)\n(.*)", output).groups()
    assert len(line) <= 80
    assert line.count("…") == 2
    assert line.index("form") == carets.index("^^^^")


def test_a_long_run_shows_progress_and_ctrl_c_ends_it_quietly(terminal, tmp_path):
    lines = (f"The ferry left {SLOW_WORD} on day {day} of the voyage." for day in range(10_000))
    (tmp_path / "a.txt").write_text("\n\n".join(lines))
    process = terminal("osimlint", "--no-cache", "--jobs=2")
    process.expect(r"Checking +\d+%")
    process.sendintr()
    output, status = finish(process)
    assert status == 130
    assert "Traceback" not in output


def test_interactive_accepts_picks_and_skips(terminal, tmp_path):
    (file := tmp_path / "a.txt").write_text(f"{ERROR}\n{OTHER_ERROR}\n{ERROR}")
    assert answer(terminal("osimlint", "--interactive"), "y", "what?", "1", "") == 1
    fixed = f"{ERROR}\n{OTHER_ERROR}".replace("form", "from").replace("then", "than")
    assert file.read_text() == f"{fixed}\n{ERROR}"


def test_interactive_allows_a_word_and_a_pair_for_good(terminal, osimlint, tmp_path):
    (tmp_path / "a.txt").write_text(f"{ERROR}\n{OTHER_ERROR}\n{ERROR}")
    (config := tmp_path / "pyproject.toml").write_text("[tool.osimlint]\n# Ours\n")
    assert answer(terminal("osimlint", "-i"), "p", "w") == 0
    assert config.read_text() == (
        '[tool.osimlint]\n# Ours\nallow-pairs = [["form", "from"]]\nallow-words = ["then"]\n'
    )
    assert osimlint().returncode == 0


@pytest.mark.parametrize(("key", "status"), [("q\n", 1), ("\x04", 1), ("\x03", 130)])
def test_leaving_early_keeps_what_was_accepted(terminal, tmp_path, key, status):
    (file := tmp_path / "a.txt").write_text(f"{ERROR}\n{OTHER_ERROR}\n{ERROR}")
    process = terminal("osimlint", "-i")
    for keys in ("y\n", key):
        process.expect_exact(MENU)
        process.send(keys)
    assert finish(process)[1] == status
    assert file.read_text() == f"{ERROR.replace('form', 'from')}\n{OTHER_ERROR}\n{ERROR}"


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "the terminal closes"])
def test_being_ended_keeps_what_was_accepted(terminal, tmp_path, ending):
    (file := tmp_path / "a.txt").write_text(f"{ERROR}\n{OTHER_ERROR}")
    process = terminal("osimlint", "-i")
    process.expect_exact(MENU)
    process.sendline("y")
    process.expect_exact(MENU)
    if number := getattr(signal, ending, None):
        process.kill(number)
        assert finish(process)[1] == 128 + number
    else:
        process.ptyproc.fileobj.close()
        process.wait()
    assert file.read_text() == f"{ERROR.replace('form', 'from')}\n{OTHER_ERROR}"


def test_a_file_edited_meanwhile_is_not_overwritten(terminal, tmp_path):
    (file := tmp_path / "a.txt").write_text(ERROR)
    process = terminal("osimlint", "-i")
    process.expect_exact(MENU)
    file.write_text("New work.")
    process.sendline("y")
    output, status = finish(process)
    assert "a.txt: changed while it was being checked" in output
    assert (status, file.read_text()) == (2, "New work.")


SHELLS = {
    "bash": (["--norc"], 'eval "$(osimlint completion bash)"'),
    "zsh": (["-f"], 'autoload compinit; compinit -Du; eval "$(osimlint completion zsh)"'),
    "fish": (["--no-config"], "osimlint completion fish | source"),
}
COMPLETIONS = {
    "eval\tdet\t": "evaluate detector",
    "train ad\t--fr\t": "train adapt --from",
    "train not\t": "train notes.md",
    "not\t--format sa\t": "notes.md --format sarif",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_options_and_paths(terminal, tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "notes.md").touch()
    options, set_up = SHELLS[shell]
    process = terminal(
        shell, *options, TERM="dumb", HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path)
    )
    process.sendline(set_up)
    for typed, completed in COMPLETIONS.items():
        # Ctrl-A goes to the start of the line, so that it is printed and not run.
        process.sendline(f"osimlint {typed}\x01echo 'li'ne: ")
        process.expect(r"line: osimlint (.*?)\r")
        assert process.match[1] == completed
