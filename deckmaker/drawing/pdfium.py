"""The lock that every call to pdfium needs."""

from threading import RLock

# pdfium crashes if two threads call it at once, even on different documents. The lock is
# re-entrant because the garbage collector may finish an abandoned generator at any moment.
using_pdfium = RLock()
