import gc
from collections.abc import Callable, Sequence


def load() -> Callable[[Sequence[str] | None], int]:
    """Importing makes nothing to collect, so the collector is kept from looking."""
    gc.disable()
    from gamemanager.cli.main import main

    gc.freeze()
    gc.enable()
    return main


def run() -> int:
    return load()(None)


if __name__ == "__main__":
    raise SystemExit(run())
