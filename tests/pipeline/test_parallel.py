import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar

import pytest

from deckmaker import SpotIt, build, build_rules, parallel
from deckmaker.games.spotit import placing
from deckmaker.library_warnings import without_warnings
from deckmaker.parallel import in_parallel
from tests.benchmarks.pictures import synthetic_photo


def test_two_objects_work_out_a_cached_property_at_once():
    both = threading.Barrier(2, timeout=10)

    class Slow:
        @parallel.cached_property
        def place(self):
            return both.wait()

    pair = Slow(), Slow()
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda slow: slow.place, pair)) == {0, 1}
    assert {slow.place for slow in pair} == {0, 1}


def test_work_overlaps_keeps_its_order_and_sees_the_callers_context():
    second_is_done, language = threading.Event(), ContextVar("language", default="en")
    language.set("es")

    def work(number):
        assert number or second_is_done.wait(10)
        second_is_done.set()
        return number, language.get()

    with in_parallel(work, range(9)) as results:
        assert list(results) == [(number, "es") for number in range(9)]


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_error_in_the_work_or_the_caller_ends_the_work_and_its_threads(error):
    threads = []

    def work(number):
        threads.append(threading.current_thread())
        return 1 / (number - 1)

    with pytest.raises(error), in_parallel(work, range(1000)) as results:
        for _ in results:
            if error is KeyboardInterrupt:
                raise error
    assert len(threads) < 10
    assert not any(thread.is_alive() for thread in threads)


def test_quiet_spells_that_end_out_of_turn_stay_quiet_and_leave_no_filter():
    warnings.simplefilter("error")
    before, first, second = list(warnings.filters), *map(without_warnings, ["PIL", "PIL"])
    first.__enter__()
    with second:
        first.__exit__(None, None, None)
        warnings.warn_explicit("odd tag", UserWarning, "Image.py", 1, "PIL.Image")
    assert warnings.filters == before


def test_bytes_do_not_depend_on_the_number_of_threads(tmp_path, monkeypatch):
    pdfs = set()
    for threads in 1, 4:
        monkeypatch.setattr(parallel, "THREADS", threads)
        (folder := tmp_path / str(threads)).mkdir()
        for n in range(7):
            synthetic_photo(n, (200, 150)).save(folder / f"{n}.{'png' if n % 2 else 'jpg'}")
        build(SpotIt(icons=folder, symbols=3, effort="draft"), tmp_path / "deck.pdf")
        pdfs.add((tmp_path / "deck.pdf").read_bytes())
    assert len(pdfs) == 1


def test_a_rule_sheet_takes_its_cards_from_the_deck_and_is_the_same(tmp_path, monkeypatch):
    def rules(game, folder):
        return build_rules(game, tmp_path / folder).files[0].read_bytes()

    alone = rules(SpotIt(symbols=3, effort="draft"), "alone")
    build(game := SpotIt(symbols=3, effort="draft"), tmp_path / "deck.pdf")
    packed, pack = [], placing.pack
    monkeypatch.setattr(placing, "pack", lambda cards, *a: packed.extend(cards) or pack(cards, *a))
    assert rules(game, "after") == alone
    assert not packed
