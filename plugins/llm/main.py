"""The llm analyzer. Each command reads this description, so it imports little."""

from seacoral_analyzer import Analyzer, Host, Option


class LanguageModel(Analyzer):
    name = "llm"
    version = "@SEACORAL_VERSION@"
    summary = "asks a language model for inputs; it sends source code to llm.url"
    takes_seeds = True
    is_costly = True
    needed_option = "url"
    options = (
        Option("url", "", "The base address of a chat-completions service, such as "
               "http://localhost:8080/v1. Setting it sends source code there. A key comes from "
               "$SEACORAL_LLM_KEY."),
        Option("model", "", "The name of the model, if the service needs one."),
        Option("requests", 3, "The most requests for one function, failed ones included."),
        Option("max-source", 24000, "The most characters of source code in a request."),
        Option("request-timeout", 60.0, "Seconds to wait for the service to send anything."),
        Option("timeout", 0.0, "Seconds for this analyzer; 0 sets no limit of its own."))

    def run(self, host: Host) -> None:
        from llm.search import search
        search(host)


LanguageModel().serve()
