from hall.log.rows import Row, to_record
from hall.log.upcasting import Upcaster


def test_version_1_s_two_series_of_scans_become_one():
    page = '{{"picture": "PICTURE", "found": [{}]}}'.replace("PICTURE", "0" * 64).format
    old = [
        ("page_filed", page('["a", 1, 1, [], 0], ["b", 2, 1, [], 0]')),
        ("scan_received", '{"scan": 1, "attempt": 1, "picture": "p"}'),
        ("page_filed", page('["c", 1, 2, [], 0]')),
        ("page_filed", page('["d", 1, 2, [], 3]')),
        ("scan_marked", '{"scan": 1, "finding": {"verdict": "correct"}, "flags": []}'),
        ("paper_set_aside", '{"paper": 4, "aside": true}'),
        ("paper_identified", '{"paper": 2, "entrant": 3, "puzzle": 2}'),
        ("set_page_aside", '{"scan": 4, "aside": true}'),
    ]
    upcaster, actor = Upcaster(), '["server", "", [], 0]'
    rows = (Row(1, 0, 0, actor, kind, data, None, None) for kind, data in old)
    _, received, _, rescan, marked, aside, named, new = (
        to_record(it, upcaster).event for it in rows
    )
    assert (received.scan, marked.scan, rescan.found[0].rescan_of) == (3, 3, 4)
    assert (aside.scan, named.scan, new.scan) == (5, 2, 4)
