"""Under WSL 2, Linux has a network of its own, whose addresses only the same computer can reach."""

import platform
import subprocess
from contextlib import suppress


def is_behind_windows() -> bool:
    # WSL 1, which shares the network of Windows, writes the name with a capital.
    if "microsoft" not in platform.release():
        return False
    with suppress(OSError, subprocess.SubprocessError):
        mode = subprocess.run(["wslinfo", "--networking-mode"], capture_output=True, text=True, timeout=5)
        return mode.stdout.strip() not in ("mirrored", "bridged")
    return True


def advice(address: str, port: int) -> list[str]:
    inside = f"connectport={port} connectaddress={address}"
    return [
        "Under WSL, phones cannot reach this server until Windows passes the port on.",
        "Run these in PowerShell as administrator:",
        f"  netsh interface portproxy add v4tov4 listenport={port} {inside}",
        f"  New-NetFirewallRule -DisplayName quizgen -Protocol TCP -LocalPort {port} -Action Allow",
        f"Then start quizgen again with QUIZGEN_PUBLIC_URL=http://ADDRESS:{port}, where ADDRESS is the",
        "IPv4 address that `ipconfig` shows for the Wi-Fi or Ethernet adapter.",
    ]
