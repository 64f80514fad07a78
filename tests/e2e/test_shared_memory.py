"""Shared memory is reserved when it is made, so that whatever fills /dev/shm later cannot kill a worker."""

import re
from pathlib import Path


def test_every_page_is_reserved_before_it_is_touched(shop, serve):
    app = serve(shop("sqlite").settings())
    [path] = set(re.findall(r"/dev/shm/rowsay-\w+", Path(f"/proc/{app.pid}/maps").read_text()))
    status = Path(path).stat()
    assert status.st_blocks * 512 >= status.st_size > 8 << 20
