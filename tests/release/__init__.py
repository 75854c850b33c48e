"""What release 0.1.0 promised, as recorded from it in the JSON files here.

A later release may add to these promises but not take from them, so a failure is fixed in the code,
never by recording again. Submodules may move: only conftest.py names any.
"""
