"""The main tests of the pages again, in one Firefox: starting it takes longer than they do."""

import pytest

from tests.firefox import firefox
from tests.render import test_drill_page as drills
from tests.web import test_web_faults as faults
from tests.web.serving import serving

OF_THE_BOOK = [
    drills.test_an_ending_is_won_with_a_slower_move_and_a_lost_chariot_taken_back,
    drills.test_a_move_that_loses_is_followed_to_the_mate,
    drills.test_a_double_click_on_the_hint_gives_no_move_away,
]
OF_THE_ANALYSIS_BOARD = [
    faults.test_in_attackers_a_tap_plays_no_move_and_like_pieces_are_told_apart,
    faults.test_the_heading_counts_a_missed_mate_from_the_diagram,
    faults.test_a_repetition_ends_a_game_with_one_result,
    faults.test_stepping_after_a_take_back_follows_the_new_game,
    faults.test_the_pages_own_address_is_read_as_people_write_it,
    faults.test_a_double_click_deletes_one_move,
]


@pytest.mark.filterwarnings("ignore:'telnetlib' is deprecated")
def test_the_pages_work_in_firefox(native, tmp_path):
    book, _ = drills.own_book(tmp_path)
    with firefox() as page, serving() as server:
        for test in OF_THE_BOOK:
            page.goto(book.as_uri())
            test(page)

        def at(fen=""):
            page.goto(f"{server.url}#fen={fen.replace(' ', '_')}" if fen else server.url)
            return page

        for test in OF_THE_ANALYSIS_BOARD:
            test(at)
