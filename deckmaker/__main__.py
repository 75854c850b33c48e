"""The program: `deckmaker`, or `python -m deckmaker`."""


def run() -> None:
    """The command line in a process of its own, whose signals it keeps to the very end."""
    try:
        import gc

        # Start-up makes many objects and little garbage, which the usual 700 looks for too often.
        gc.set_threshold(20_000)
        from deckmaker.cli import main, signals

        signals.handle_signals()
    except KeyboardInterrupt:
        raise SystemExit("\nAborted!") from None
    main()


if __name__ == "__main__":
    run()
