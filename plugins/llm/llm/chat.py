"""A client of the chat-completions protocol. No error of it holds the key."""

import http.client
import json
import urllib.error
import urllib.parse
import urllib.request

from seacoral_analyzer import Failure

KEY_VARIABLE = "SEACORAL_LLM_KEY"
MOST_REPLY_BYTES = 1 << 20
LONGEST_QUOTE = 200
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")

Message = dict[str, str]


class TryAgain(Exception):
    """The service is busy or made no sense, which may pass."""

    def __init__(self, why: str, seconds: float = 0) -> None:
        super().__init__(why)
        self.seconds = seconds


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """The source and the key go only where the user said."""

    def redirect_request(self, *arguments: object, **named: object) -> None:
        return None


class Chat:
    def __init__(self, url: str, model: str, key: str, seconds: float) -> None:
        parts = urllib.parse.urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise Failure("llm.url must start with http:// or https:// and name a host")
        if parts.username is not None:
            raise Failure(f"llm.url must hold no user or password; put the key in ${KEY_VARIABLE}")
        if not (key.isascii() and key.isprintable()):
            raise Failure(f"${KEY_VARIABLE} holds a character that no key has")
        is_local = parts.hostname in THIS_MACHINE
        if key and parts.scheme == "http" and not is_local:
            raise Failure(f"the key would cross the network in the clear; use https:// in llm.url, "
                          f"or unset ${KEY_VARIABLE}")
        path = parts.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._url = parts._replace(path=path).geturl()
        self._model, self._key, self._seconds = model, key, seconds
        self._opener = urllib.request.build_opener(
            _NoRedirects, urllib.request.ProxyHandler({} if is_local else None))

    def ask(self, messages: list[Message]) -> str:
        """The model's answer. Raises TryAgain or Failure."""
        body = self._post({"messages": messages} | ({"model": self._model} if self._model else {}))
        if len(body) > MOST_REPLY_BYTES:
            raise TryAgain(f"the reply is longer than {MOST_REPLY_BYTES} bytes")
        try:
            answer: str = json.loads(body)["choices"][0]["message"]["content"] + ""
        except (ValueError, LookupError, TypeError, RecursionError):
            raise TryAgain(f"the reply is no chat completion: {self._quote(body)}") from None
        return answer

    def holds_key(self, text: str) -> bool:
        return bool(self._key) and self._key in text

    def _post(self, content: object) -> bytes:
        headers = {"Content-Type": "application/json", "User-Agent": "SeaCoral"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        request = urllib.request.Request(self._url, json.dumps(content).encode(), headers)
        try:
            try:
                with self._opener.open(request, timeout=self._seconds) as reply:
                    return bytes(reply.read(MOST_REPLY_BYTES + 1))
            except urllib.error.HTTPError as error:
                raise self._refusal(error) from None
        except (OSError, ValueError, http.client.HTTPException) as error:
            why = self._quote(str(getattr(error, "reason", error)).encode())
            raise Failure(f"llm.url does not answer: {why}") from None

    def _refusal(self, error: urllib.error.HTTPError) -> Exception:
        said = f"the service answers with status {error.code}"
        # Such a reply often quotes a part of the key.
        if error.code in (401, 403):
            return Failure(f"{said}; check ${KEY_VARIABLE}")
        if error.code < 400:
            return Failure(f"{said}, and redirections are not followed; check llm.url")
        said += ": " + self._quote(error.read(MOST_REPLY_BYTES))
        if error.code != 429 and error.code < 500:
            return Failure(said)
        wait = error.headers.get("Retry-After", "")
        return TryAgain(said, int(wait) if wait.isdecimal() else 1)

    def _quote(self, body: bytes) -> str:
        text = body.decode(errors="replace")
        return ascii((text.replace(self._key, "[key]") if self._key else text)[:LONGEST_QUOTE])
