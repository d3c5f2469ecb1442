"""Say so when a user's own `features.py` or `pipeline.py` hides the package of that name.

The front ends run this file by its path, since `pipeline` may be the package that is hidden.
"""

from importlib.util import find_spec
from pathlib import Path

PACKAGES = ("pipeline", "features", "learners", "evaluation")


def refuse_hidden_packages() -> None:
    root = Path(__file__).resolve().parents[2]
    for package in PACKAGES:
        spec = find_spec(package)
        if spec and spec.origin and Path(spec.origin).resolve().parent != root / package:
            raise SystemExit(f'{spec.origin} hides Sluice\'s package "{package}". Rename it, or run from elsewhere.')


if __name__ == "__main__":
    refuse_hidden_packages()
