"""Times cells on several kernels through jupyter_client, and prints the seconds as JSON.

usage: client.py TRIALS.json JUPYTER_DATA_DIR...

The kernels take turns at each cell, so that a busy moment slows them alike.
"""

import contextlib
import json
import os
import pathlib
import sys
import time

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

PATIENCE = 300


def start(data_dir, stack):
    specs = KernelSpecManager(kernel_dirs=[os.path.join(data_dir, "kernels")])
    # These two files tell a kernel that a server started it, and so that controls can move.
    pathlib.Path(data_dir, "jpserver-0.json").write_text("{}", encoding="utf-8")
    connection = os.path.join(data_dir, "kernel-bench.json")
    manager = KernelManager(kernel_name="gridbook", kernel_spec_manager=specs, connection_file=connection)
    # With one cache, two gridbooks would find each other's programs.
    manager.start_kernel(stdout=sys.stderr, env={**os.environ, "GRIDBOOK_CACHE": os.path.join(data_dir, "cache")})
    stack.callback(manager.shutdown_kernel)
    client = manager.client()
    client.start_channels()
    stack.callback(client.stop_channels)
    client.wait_for_ready(timeout=PATIENCE)
    return client


def run(client, code):
    """Runs a cell, until both its reply and its idle status are in."""
    messages = []
    client.execute_interactive(code, output_hook=messages.append, allow_stdin=False, timeout=PATIENCE)
    ids = [m["content"].get("transient", {}).get("display_id") for m in messages]
    client.panel = next(filter(None, ids), None)
    return [m for m in messages if m["msg_type"] != "execute_input"]


def move(client, values):
    """Moves the controls of the last cell, until the kernel says that its new output is out."""
    data = {"address": "#gridbook/move", "value": {"token": client.panel, "values": values, "reply": "done"}}
    client.shell_channel.send(client.session.msg("comm_msg", {"comm_id": "bench", "data": data}))
    messages = []
    while not messages or messages[-1]["msg_type"] != "comm_msg":
        messages.append(client.get_iopub_msg(timeout=PATIENCE))
    return messages


def seconds(client, code, shows, values="", pause=0):
    time.sleep(pause)
    began = time.perf_counter()
    messages = move(client, values) if values else run(client, code)
    took = time.perf_counter() - began
    shown = json.dumps([m["content"] for m in messages])
    if any(m["msg_type"] == "error" for m in messages) or shows not in shown:
        sys.exit(f"this did not show {shows!r}:\n{values or code}\n{shown[:2000]}")
    return took


with contextlib.ExitStack() as stack, open(sys.argv[1], encoding="utf-8") as trials:
    clients = [start(data_dir, stack) for data_dir in sys.argv[2:]]
    print(json.dumps([[seconds(c, **trial) for c in clients] for trial in json.load(trials)]))
