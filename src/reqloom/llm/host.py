"""The process that holds the embedded model. It is run as a script and imports nothing of ours.

It reads one line of JSON, serves, and exits as soon as its standard input closes. The system
closes that pipe however the parent dies, on every platform.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from typing import Any

import xllamacpp


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    options = json.loads(sys.stdin.readline())
    native = _start_native(options) if options["native"] and not _uses_gpu(options) else None

    def leave_with_parent() -> None:
        os.read(0, 1)
        if native:
            native.kill()
            native.wait()
        os._exit(0)

    watcher = threading.Thread(target=leave_with_parent, daemon=True)
    watcher.start()
    if native:
        os._exit(native.wait())
    server = _start_wheel(options)
    print(f"\nlistening on {server.listening_address}", flush=True)
    watcher.join()


def _uses_gpu(options: dict[str, Any]) -> bool:
    return options["gpu"] and any("GPU" in d["type"].name for d in xllamacpp.get_device_info())


def _start_wheel(options: dict[str, Any]) -> Any:
    params = xllamacpp.CommonParams()
    params.model.path = options["model"]
    if options["adapter"]:
        params.lora_adapters = [xllamacpp.CommonAdapterLoraInfo(options["adapter"], 1.0)]
    params.n_ctx, params.n_parallel = options["context"], options["slots"]
    params.cpuparams.n_threads = options["threads"]
    params.slot_save_path = options["prefixes"]
    params.api_keys = [options["key"]]
    params.ui = params.endpoint_slots = params.warmup = False
    params.kv_unified = params.offline = True
    params.cache_ram_mib = 0
    params.verbosity = 1
    # Mapped weights would stay in memory beside their repacked copy.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    if not _uses_gpu(options):
        params.n_gpu_layers, params.fit_params, params.no_op_offload = 0, False, True
    return xllamacpp.Server(params)


def _start_native(options: dict[str, Any]) -> subprocess.Popen[bytes]:
    """The same parameters as for the wheel, in llama-server's spelling."""
    values = {
        "--model": options["model"],
        "--ctx-size": options["context"],
        "--parallel": options["slots"],
        "--threads": options["threads"],
        "--slot-save-path": options["prefixes"],
        "--host": "127.0.0.1",
        "--port": 0,
        "--cache-ram": 0,
        "--load-mode": "none",
        "--fit": "off",
    }
    if options["adapter"]:
        values["--lora"] = f'"{options["adapter"]}"'  # It reads a list, as a line of CSV.
    if not options["gpu"]:
        values["--gpu-layers"] = 0
    switches = ["--no-ui", "--no-slots", "--no-warmup", "--kv-unified", "--offline"]
    command = [options["native"], *(str(part) for pair in values.items() for part in pair)]
    # Other users can read a command line, but not an environment.
    environment = {**os.environ, "LLAMA_API_KEY": options["key"]}
    return subprocess.Popen([*command, *switches], stdin=subprocess.DEVNULL, env=environment)


if __name__ == "__main__":
    main()
