"""The talk with the model about one unit."""

import itertools
import json
import os
import time

from seacoral_analyzer import Failure, Host, Rejected

from . import prompt
from .chat import KEY_VARIABLE, Chat, TryAgain

MOST_EXAMPLES = 3
REPLAY_SECONDS = 0.5
LONGEST_ECHO = 8000  # Of an answer, in the next request.


def search(host: Host) -> None:
    options = host.options
    chat = Chat(options["url"], options["model"], os.environ.get(KEY_VARIABLE, "").strip(),
                options["request-timeout"])
    examples = list(itertools.islice(host.seeds(wait=False), MOST_EXAMPLES))
    history = [{"role": "system", "content": prompt.INSTRUCTIONS}]
    news = prompt.describe_unit(host, examples)
    offered, problem, pause = 0, "", 0.0
    for _ in range(options["requests"]):
        if pause >= host.seconds_left:
            break
        time.sleep(pause)
        if host.should_stop or not (labels := host.open_labels()):
            break
        question = {"role": "user", "content": f"{news}\n\n{prompt.describe_goals(labels)}"}
        try:
            answer = chat.ask([*history, question])
        except TryAgain as error:
            problem, pause = str(error), error.seconds
            host.log(problem)
            continue
        count, objections = _offer(host, chat, answer)
        offered += count
        host.log(f"the model proposes {count} tests that fit, and {len(objections)} that do not")
        problem = "the model's answers hold no test that fits the function"
        pause = REPLAY_SECONDS if count else 0
        history += [question, {"role": "assistant", "content": answer[:LONGEST_ECHO]}]
        news = "\n".join([f"{count} tests could be run. Try other inputs.", *objections])
    if problem and not offered:
        raise Failure(problem)
    if offered:
        host.explain("no input that the model proposed covers it; raise llm.requests")


def _offer(host: Host, chat: Chat, answer: str) -> tuple[int, list[str]]:
    """How many of its tests fit, and why the others do not."""
    count, objections = 0, []
    for number, test in enumerate(prompt.tests_in(answer), 1):
        try:
            if chat.holds_key(json.dumps(test)):
                raise Rejected("it holds the key")
            host.offer(test)
            count += 1
        except (Rejected, RecursionError) as error:
            objections.append(f"Test {number} does not fit: {str(error)[:200]}")
    return count, objections
