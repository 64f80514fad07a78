"""llama.cpp's server, for the opt-in tests against real models."""

import contextlib
import os
from pathlib import Path

from support.client import Client
from support.processes import Port, Process, environment


def file_named_by(variable):
    path = Path(os.environ.get(variable, ""))
    assert path.is_file(), f"set {variable} to a file; see docs/development.md"
    return path.absolute()


@contextlib.contextmanager
def llama_server(folder, model_variable, *options):
    """Serves the model that the environment variable names, and gives its URL."""
    tuning = {name: value for name, value in os.environ.items() if name.startswith("LLAMA_ARG_")}
    with contextlib.closing(Port()) as port:
        server = Process([file_named_by("LLAMA_SERVER"), "--model", file_named_by(model_variable),
                          "--host", "127.0.0.1", "--port", str(port.number), *options],
                         folder / "log", environment(**tuning))
        client = Client(port.number, "")
        try:
            server.wait_until(lambda: port.accepts() and client.get("/health").status == 200)
            yield f"{client.url}/v1"
        finally:
            server.kill()
