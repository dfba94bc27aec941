"""Options that several commands share.

Give each the default None, and pass it to `load_settings` under the name in its comment, so that
an option which was not typed leaves the environment and `reqloom.toml` in force.
"""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

# engine
Engine = Annotated[
    Literal["fast", "hybrid", "draft"] | None,
    Option(
        "--engine",
        case_sensitive=False,
        help="fast (default): no language model. hybrid (default with --model or --server): fast, "
        "then a language model for the sentences in doubt. draft: it writes whole diagrams.",
    ),
]
# offline
Offline = Annotated[bool | None, Option("--offline", help="Download nothing.")]
# plantuml
PlantUml = Annotated[
    Path | None, Option("--plantuml", metavar="JAR", help="Your own plantuml.jar.")
]
# model
Model = Annotated[
    str | None,
    Option(
        "--model",
        metavar="NAME",
        help="A profile (tiny, compact, small, paper), a GGUF file, a model folder or a Hugging "
        "Face name. With --server, the server's name for the model.",
    ),
]
# adapter
Adapter = Annotated[
    Path | None, Option("--adapter", metavar="PATH", help="A LoRA adapter: PEFT folder or GGUF.")
]
# servers
Server = Annotated[
    list[str] | None,
    Option(
        "--server",
        metavar="URL",
        help="Use your Ollama, vLLM or llama.cpp server. Repeat it to share the work.",
    ),
]
# allow_remote
AllowRemote = Annotated[
    bool | None,
    Option("--allow-remote", help="Allow requirement text to go to a server off this machine."),
]
# concurrency
Concurrency = Annotated[
    int | None, Option("--concurrency", metavar="N", help="Requests at once per server (4).")
]
