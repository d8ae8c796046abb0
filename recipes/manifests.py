"""Ties each shipped file to the command that builds it, and to what that command read.

python -m recipes.manifests NAME...   records the hashes of a recipe's files, after it has been run

`manifests.toml` has the recipes and `manifests.lock` the hashes.
"""

import hashlib
import json
import sys
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
RECIPES: dict[str, dict[str, Any]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
LOCK = Path(__file__).with_suffix(".lock")


def files(name: str, side: str, root: Path = ROOT) -> list[Path]:
    """`side` is `inputs` or `outputs`."""
    return sorted(path for pattern in RECIPES[name].get(side, ()) for path in root.glob(pattern))


def hashes(name: str, root: Path = ROOT) -> dict[str, str]:
    paths = files(name, "inputs", root) + files(name, "outputs", root)
    return {
        path.relative_to(root).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in paths
    }


def changed(name: str, root: Path = ROOT) -> list[str]:
    """The files that have changed, come or gone since the recipe was last run."""
    recorded = json.loads(LOCK.read_text("utf-8")).get(name, {})
    return sorted({path for path, _ in recorded.items() ^ hashes(name, root).items()})


if __name__ == "__main__":
    lock = json.loads(LOCK.read_text("utf-8")) | {name: hashes(name) for name in sys.argv[1:]}
    kept = {name: lock[name] for name in RECIPES if name in lock}
    LOCK.write_text(json.dumps(kept, indent=1) + "\n", "utf-8")
