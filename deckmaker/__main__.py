"""The program: `deckmaker`, or `python -m deckmaker`."""


def run() -> None:
    """The command line in a process of its own, whose signals it keeps to the very end."""
    try:
        _collect_less_garbage()
        from deckmaker.cli import console, main

        console.handle_signals()
    except KeyboardInterrupt:
        raise SystemExit("\nAborted!") from None
    main()


def _collect_less_garbage() -> None:
    """Start-up makes many objects and little garbage, and at the end none is worth finding."""
    import atexit
    import gc

    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


if __name__ == "__main__":
    run()
