"""`osimlint evaluate space --llm`, against a local stand-in for a chat endpoint."""

import json
import re
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from osimlint.errors import OsimlintError
from osimlint.lab.evaluate.space.endpoint import Endpoint
from osimlint.lab.evaluate.space.prompting import Prompter, summary

KEY = "sk-test-7f3a9c"
RATED = "w1\tw2\tgold\ncar\tauto\t1\ncar\tvan\t0.7\ncar\tcarp\t0.1\ncar\tscar\t0\n"


class Handler(BaseHTTPRequestHandler):
    """Answers from a list for the prompt's second word, of which the last item repeats."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = request["messages"][0]["content"]
        self.server.requests.append(request | {"prompt": prompt, "headers": self.headers})
        script = self.server.script[re.findall(r'"(\w+)"', prompt)[1]]
        reply = script.pop(0) if len(script) > 1 else script[0]
        is_raw = isinstance(reply, tuple)
        status, body = reply if is_raw else (200, {"choices": [{"message": {"content": reply}}]})
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}/v1", []
        server.script = {"auto": ["0.9"], "van": ["0.5"], "carp": ["0.3"], "scar": ["0"]}
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def ask(server, tmp_path):
    def run(*words, model="toy", language="en", retries=2):
        prompter = Prompter(model, language, retries, tmp_path / "answers.jsonl")
        with closing(Endpoint(server.url, model, None)) as endpoint:
            return prompter.answers([("car", word) for word in words], endpoint.reply, jobs=1)

    return run


def test_the_command_scores_a_model_and_never_shows_the_key(osimlint, server, tmp_path):
    (tmp_path / "rated.csv").write_text(RATED)
    server.script |= {"van": ["They are close.", "0.5"], "scar": [f"Your key is {KEY}"]}
    options = ["--endpoint", server.url, "--max-tokens=8", "--jobs=2", "--unknown=skip"]
    done = osimlint("evaluate", "space", "rated.csv", "--llm=toy", "--format=json", *options)
    figures = json.loads(done.stdout)["LLM toy"]["sets"]["rated"]
    assert (figures["rho"], figures["unknown_pairs"]) == (1, 0.25)
    assert figures["mae"] == pytest.approx((0.1 + 0.2 + 0.2) / 3)
    assert "4 pairs, 1 with no score; 22 of 25 replies invalid" in done.stderr
    first = server.requests[0]
    assert (first["model"], first["max_completion_tokens"]) == ("toy", 8)
    assert first["headers"]["Authorization"] == f"Bearer {KEY}"
    assert KEY not in done.stdout + done.stderr + (tmp_path / "answers.jsonl").read_text()


@pytest.mark.parametrize("options", [[], ["--endpoint="], ["--endpoint=127.0.0.1/v1"]])
def test_no_endpoint_is_called_unless_it_is_named(osimlint, server, tmp_path, options):
    (tmp_path / "rated.csv").write_text(RATED)
    command = ["evaluate", "space", "rated.csv", "--llm=toy", *options]
    refused = osimlint(*command, env={"OPENAI_BASE_URL": server.url})
    assert (refused.returncode, server.requests) == (2, [])
    assert "--endpoint" in refused.stderr


def test_a_new_prompt_names_the_fault_of_an_invalid_reply(ask, server):
    server.script["van"] = ["7", "about 0.5", " 0.5\n"]
    [answer] = ask("van")
    assert (answer.score, answer.invalid_replies) == (0.5, 2)
    first, second, third = (request["prompt"] for request in server.requests)
    assert "outside the scale" in second.removeprefix(first)
    assert "not a bare number" in third.removeprefix(first)


@pytest.mark.parametrize("reply", [None, "", "nan", "-0.2", "1.5", "0.2 or 0.3"])
def test_a_pair_with_no_valid_reply_has_no_score(ask, server, reply):
    server.script["van"] = [reply]
    assert summary(ask("van", "van")).startswith("1 pair, 1 with no score; 3 of 3 replies invalid")


def test_the_turkish_prompt_and_a_decimal_comma(ask, server):
    server.script["van"] = ["0,25"]
    assert ask("van", language="tr")[0].score == 0.25
    assert '"car" ile "van"' in server.requests[0]["prompt"]


def test_a_failed_run_resumes_and_another_model_starts_afresh(ask, server):
    server.script["van"] = [(400, {}), "0.5"]
    with pytest.raises(OsimlintError, match="HTTP 400"):
        ask("auto", "van")
    assert [answer.score for answer in ask("auto", "van")] == [0.9, 0.5]
    assert len(server.requests) == 3
    ask("auto", model="other")
    ask("auto", language="tr")
    assert len(server.requests) == 5


def test_a_busy_server_is_tried_again_within_a_limit(ask, server):
    server.script |= {"auto": [(429, {}), (503, {}), "0.9"], "van": [(500, {})]}
    assert ask("auto")[0].invalid_replies == 0
    with pytest.raises(OsimlintError, match="HTTP 500"):
        ask("van")
    assert len(server.requests) == 3 + 6


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, {"error": {"message": f"Wrong key {KEY[:9]}***"}}), "refused access"),
        ((404, {"error": {"message": f"No model toy for {KEY}"}}), "No model toy"),
        ((400, f"Bad header: Bearer {KEY}".encode()), "Bad header"),
        ((200, f"<html>{KEY}</html>".encode()), "no usable answer"),
        ((200, {"choices": []}), "not a chat completion"),
    ],
)
def test_an_error_names_its_cause_and_not_the_key(ask, server, reply, message):
    server.script["van"] = [reply]
    with pytest.raises(OsimlintError, match=message) as raised:
        ask("van")
    assert KEY[:9] not in str(raised.value)


def test_a_key_that_is_no_header_is_refused_unquoted(ask, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\nmore")
    with pytest.raises(OsimlintError, match="only ASCII") as raised:
        ask("van")
    assert KEY not in str(raised.value)


def test_a_local_server_needs_no_key(ask, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    assert ask("van")[0].score == 0.5


def test_a_file_of_something_else_is_left_alone(ask, server, tmp_path):
    (tmp_path / "answers.jsonl").write_text('{"text": "notes"}\n')
    with pytest.raises(OsimlintError, match=r"answers\.jsonl:1: not a whole saved answer"):
        ask("van")
    assert (tmp_path / "answers.jsonl").read_text() == '{"text": "notes"}\n'
