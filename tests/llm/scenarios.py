#!/usr/bin/python3
"""The llm analyzer, against a mock service on this machine."""

import http.server
import json
import os
import threading
import unittest
from unittest import mock

from workplace import Workplace

KEY = "sk-0123456789-secret"
SOURCE = """enum mode { SLOW, FAST };
struct frame { enum mode mode; unsigned sum; };
int accept_frame(const struct frame *frame, const char *tag) {
  if (frame->mode == FAST && frame->sum == 31337) return tag[0];
  return 0;
}
"""
HANG = (0, "", {})


def completion(content):
    message = {"role": "assistant", "content": content}
    return 200, json.dumps({"choices": [{"message": message}]}), {}


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.path, self.headers, json.loads(body)))
        status, text, headers = self.server.replies.pop(0)
        if status == 0:
            self.rfile.read()
            return
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass


class Service(Workplace):
    def setUp(self):
        super().setUp()
        self.write("frame.c", SOURCE)
        self.configure("frame.c")
        self.enterContext(mock.patch.dict(os.environ, SEACORAL_LLM_KEY=KEY))
        self.serve("127.0.0.1")

    def serve(self, address):
        self.server = http.server.ThreadingHTTPServer((address, 0), Handler)
        self.server.handle_error = lambda *_: None
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        self.url = f"http://{address}:{self.server.server_port}/v1"

    def ask(self, *replies, flags=()):
        """Returns why the analyzer failed, if it did."""
        self.server.requests, self.server.replies = [], list(replies)
        said = self.seacoral("--tools", "llm", "--llm-url", self.url, "--llm-model", "small",
                             "--llm-requests", str(len(replies)), "--console-level", "5",
                             "--clean-start", *flags)
        self.assertNotIn(KEY, said)
        for file in self.folder.rglob("*"):
            self.assertFalse(file.is_file() and KEY.encode() in file.read_bytes(), file)
        return self.report()["units"][0]["analyzers"][0].get("failure", "")

    def test_it_is_off_until_it_has_an_address(self):
        self.assertRegex(self.seacoral("tools"), "llm .*: off")
        self.assertIn("llm.url", self.seacoral("--tools", "llm", status=2))

    def test_replay_judges_what_it_proposes(self):
        fast = {"frame": {"mode": "FAST", "sum": 31337}, "tag": "a"}
        self.assertEqual(self.ask(
            (429, "slow down", {"Retry-After": "0"}),
            completion(f"Sure [1]!\n```json\n{json.dumps([fast, {'farme': 1}, 5])}\n```"),
            completion(json.dumps({"tests": [{"frame": {}}, fast | {"tag": KEY}, {"tag": {"=": []}},
                                             {"frame": {"mode": 1}}, {"frame": None}]})),
            HANG), "")
        self.assertEqual(self.report()["totals"][0]["unknown"], 0)
        self.assertEqual(len(self.report()["units"][0]["findings"]), 1)
        _, (path, headers, first), (_, _, second) = self.server.requests
        self.assertEqual((path, headers["Authorization"], first["model"]),
                         ("/v1/chat/completions", f"Bearer {KEY}", "small"))
        for words in ("4   if (frame->mode == FAST", "SLOW = 0", "line 4: frame->sum == 31337"):
            self.assertIn(words, first["messages"][-1]["content"])
        self.assertNotIn(str(self.root), json.dumps(first, ensure_ascii=False))
        self.assertIn("did you mean `frame'", second["messages"][-1]["content"])
        self.assertNotIn("line 4: frame->sum == 31337", second["messages"][-1]["content"])

    def test_errors_and_nonsense_are_named(self):
        for reply, words in (((401, f"wrong key {KEY[:9]}", {}), r"401; check \$SEACORAL_LLM_KEY$"),
                             ((400, f"no model for {KEY}", {}), r"400: 'no model for \[key\]'"),
                             ((503, "busy", {}), "503: 'busy'"),
                             ((302, "", {"Location": "/other"}), "redirections are not followed"),
                             ((200, "<html>", {}), "no chat completion: '<html>'"),
                             (completion(None), "no chat completion"),
                             (completion("x" * 2 ** 20), "longer than"),
                             (completion("[" * 5000), "no test that fits"),
                             (completion('[{"frame": {"sum": -1e400}}]'), "no test that fits"),
                             (HANG, "timed out")):
            with self.subTest(words):
                limit = "0.2" if reply is HANG else "60"
                self.assertRegex(self.ask(reply, flags=("--llm-request-timeout", limit)), words)
                self.assertEqual(len(self.server.requests), 1)

    def test_its_limits_hold(self):
        self.ask(*[completion("[]")] * 3, flags=("--llm-requests", "2", "--llm-max-source", "30"))
        self.assertEqual(len(self.server.requests), 2)
        self.assertNotIn("return tag[0]", json.dumps(self.server.requests[0][2]))
        self.assertEqual(self.ask(HANG, flags=("--time", "1")), "")

    def test_an_address_that_would_leak_a_secret_is_refused(self):
        # The analyzer takes this address of the loopback for another machine.
        self.serve("127.0.0.2")
        self.assertIn("in the clear", self.ask(HANG))
        self.assertEqual(self.server.requests, [])
        self.url = self.url.replace("//", "//me:word@")
        self.assertIn("no user or password", self.ask(HANG))
        self.assertEqual(self.server.requests, [])


if __name__ == "__main__":
    unittest.main()
