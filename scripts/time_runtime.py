"""Tokens per second of the embedded model, with the wheel and with the native build.

python scripts/time_runtime.py small compact tiny

Rates are for the server's processor time divided by its threads, so that other work on the
machine changes them less than it would change rates by the clock.
"""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from reqloom.llm.connection import Connection
from reqloom.llm.process import ModelProcess
from reqloom.settings import Settings
from reqloom.toolbox import gguf_model
from reqloom.toolbox.native import native_server

THREADS = 2


def rate(server: Connection, prompts: list[list[int]], new_tokens: int) -> float:
    def used() -> float:
        return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(True))

    bodies = [{"prompt": prompt, "n_predict": new_tokens, "ignore_eos": True} for prompt in prompts]
    before = used()
    with ThreadPoolExecutor(len(bodies)) as slots:
        list(slots.map(lambda body: server.call("/completion", body), bodies))
    tokens = sum(len(prompt) + new_tokens - 1 for prompt in prompts)
    return tokens * THREADS / (used() - before)


def report(name: str, settings: Settings, scratch: Path) -> None:
    process = ModelProcess(settings, scratch)
    try:
        server = Connection(process.url, process.key, settings.timeout)
        prompt = rate(server, [list(range(1000, 1384))], 1)
        alone, batched = rate(server, [[500]], 16), rate(server, [[600 + n] for n in range(4)], 16)
        memory = sum(child.memory_info().rss for child in psutil.Process().children(True))
    finally:
        process.stop()
    print(f"{name}: prompt {prompt:.0f}, reply {alone:.0f}, four {batched:.0f}, {memory >> 20} MiB")


for model in sys.argv[1:]:
    with tempfile.TemporaryDirectory() as empty:
        usual = Settings(model=model, threads=THREADS)
        # An empty cache has no native build.
        wheel = Settings(model=str(gguf_model(usual)), threads=THREADS, cache=Path(empty))
        report(f"{model}, wheel", wheel, Path(empty))
        if native_server(usual):
            report(f"{model}, native", usual, Path(empty))
