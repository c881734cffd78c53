"""Starts `grade review` from the installed wheel, and fetches the page with every file that it needs."""

import re
import subprocess
import sys
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
command = [sys.executable, "-m", "gradecli", "review", sys.argv[1], "--no-browser", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        addresses = [page := server.stdout.readline().strip()]
        addresses += [urljoin(page, screen) for screen in ("work", "class", "finish")]
        for address in addresses:
            needed = re.findall(r'"((?:/static|\.)/[\w./]+)"', opener.open(address).read().decode())
            addresses += {urljoin(address, path) for path in needed} - set(addresses)
    finally:
        server.terminate()
if not any(address.endswith("selection.js") for address in addresses):
    sys.exit("The marking page did not lead to its scripts.")
