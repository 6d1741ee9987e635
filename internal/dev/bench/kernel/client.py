"""Times cells on several kernels through jupyter_client, and prints the seconds as JSON.

usage: client.py TRIALS.json JUPYTER_DATA_DIR...

The kernels take turns at each cell, so that a busy moment slows them alike.
"""

import contextlib
import json
import os
import sys
import time

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

PATIENCE = 300


def start(data_dir, stack):
    specs = KernelSpecManager(kernel_dirs=[os.path.join(data_dir, "kernels")])
    manager = KernelManager(kernel_name="gridbook", kernel_spec_manager=specs)
    manager.start_kernel(stdout=sys.stderr)
    stack.callback(manager.shutdown_kernel)
    client = manager.client()
    client.start_channels()
    stack.callback(client.stop_channels)
    client.wait_for_ready(timeout=PATIENCE)
    return client


def seconds(client, code, shows):
    """Runs a cell, from its request until both its reply and its idle status are in."""
    messages = []
    began = time.perf_counter()
    reply = client.execute_interactive(code, output_hook=messages.append, allow_stdin=False, timeout=PATIENCE)
    took = time.perf_counter() - began
    shown = json.dumps([m["content"] for m in messages if m["msg_type"] != "execute_input"])
    if reply["content"]["status"] != "ok" or shows not in shown:
        sys.exit(f"this cell did not show {shows!r}:\n{code}\n{shown[:2000]}")
    return took


with contextlib.ExitStack() as stack, open(sys.argv[1], encoding="utf-8") as trials:
    clients = [start(data_dir, stack) for data_dir in sys.argv[2:]]
    print(json.dumps([[seconds(c, **trial) for c in clients] for trial in json.load(trials)]))
