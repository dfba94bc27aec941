"""Tokens per second of the embedded model, with the wheel and with the native build.

python scripts/time_runtime.py small compact tiny

Rates are for the server's processor time divided by its threads, so that other work on the
machine changes them less than it would change rates by the clock. Each token of a lone
reply reads all the weights once, so the memory's bandwidth sets a ceiling on that rate.
"""

import sys
import tempfile
import timeit
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil

from reqloom.llm.connection import Connection
from reqloom.llm.models import gguf_model
from reqloom.llm.native import native_server
from reqloom.llm.process import ModelProcess
from reqloom.settings import Settings

THREADS = 2


def bandwidth() -> float:
    """Bytes a second, when each thread reads an array far larger than the processor's caches."""
    arrays = [np.ones(2**27, dtype=np.int32) for _ in range(THREADS)]
    with ThreadPoolExecutor(THREADS) as threads:
        seconds = min(timeit.repeat(lambda: list(threads.map(np.max, arrays)), number=1))
    return sum(array.nbytes for array in arrays) / seconds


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


bytes_a_second = bandwidth()
print(f"memory: {bytes_a_second / 1e9:.0f} GB/s")
for model in sys.argv[1:]:
    with tempfile.TemporaryDirectory() as empty:
        usual = Settings(model=model, threads=THREADS)
        print(f"{model}, ceiling: reply {bytes_a_second / gguf_model(usual).stat().st_size:.0f}")
        # An empty cache has no native build.
        wheel = Settings(model=str(gguf_model(usual)), threads=THREADS, cache=Path(empty))
        report(f"{model}, wheel", wheel, Path(empty))
        if native_server(usual):
            report(f"{model}, native", usual, Path(empty))
