"""Who may use each route and command, written out by hand. None is a visitor with no token."""

import re

DIRECTOR = {"director"}
PROCTORING = DIRECTOR | {"proctor"}
SCANNING = PROCTORING | {"station"}
JUDGING = DIRECTOR | {"judge"}
QUERYING = JUDGING | {"captain", "competitor"}
COMMENTING = DIRECTOR | {"commentator"}
WATCHING = COMMENTING | {"audience"}
HOLDERS = SCANNING | QUERYING | WATCHING
DEVICES = HOLDERS - {"competitor"}
ANYONE = HOLDERS | {None, "stranger"}


def _each(names, roles, method=""):
    return {f"{method} {name}".strip(): roles for name in names.split()}


SOCKETS = {
    "/feed": ANYONE,
    "/api/feed": DEVICES,
    "/api/station": SCANNING,
    "/api/camera": SCANNING,
    "/api/desks": WATCHING,
}

ROUTES = {
    **{f"GET {path}": roles for path, roles in SOCKETS.items()},
    **_each(
        """/ /screen /overlay /results /standings /trust /camera /director /judge /proctor /station
        /captain /audience /commentator /playoffs /people /rounds /queries /marking /entry /setup
        /booklet /pages/N /healthz /authority.crt /api/bulletin /api/standings /api/schema
        /competitor /feed/poll /api/server""",
        ANYONE,
        "GET",
    ),
    "GET /api/me": HOLDERS,
    "GET /api/feed/poll": DEVICES,
    "POST /api/commands": HOLDERS,
    "POST /api/scans": SCANNING,
    "POST /api/returned": DIRECTOR,
    **{f"{method} /api/camera/poll": SCANNING for method in ("GET", "POST")},
    **{f"{method} /api/desks/poll": WATCHING for method in ("GET", "POST")},
    "GET /api/offers/N": SCANNING,
    "POST /api/offers/N": SCANNING,
    "POST /api/recall": PROCTORING | JUDGING,
    "GET /api/rounds": PROCTORING | JUDGING,
    **_each("/api/marking/screenful /api/marking/seat", JUDGING, "POST"),
    "GET /api/marking/crops": DIRECTOR,
    "POST /api/stacks": JUDGING | SCANNING,
    "GET /api/scanning": SCANNING,
    **_each(
        """/api/scans/N /api/marking/booklet /api/scans/N/overlay.svg /api/scans/N/reading.svg
        /api/puzzles/N/solution.svg /api/standings/unfrozen /api/marking /api/marking/answer""",
        JUDGING,
        "GET",
    ),
    **_each(
        "/api/queries /api/trace /api/scans/N/photo /api/scans/N/straightened", QUERYING, "GET"
    ),
    **_each("/api/audience /api/reached/N/clues.svg", WATCHING, "GET"),
    **_each("/api/commentary /api/reached/N/solution.svg", COMMENTING, "GET"),
    **_each(
        """/api/playoffs /api/people /api/director /api/setup /api/setup/puzzles/N.svg
        /api/puzzles/N/shared.svg
        /api/setup/pdf /api/metrics /api/history /api/referrals/N/photo /api/standings/export
        /api/setup/booklet /api/setup/booklet/reading /api/setup/booklet/page""",
        DIRECTOR,
        "GET",
    ),
    **_each(
        """/api/previews /api/confirm /api/corrections /api/people/import /api/setup/read
        /api/setup/puzzles /api/setup/puzzles/N /api/setup/print /api/setup/trial /api/devices
        /api/setup/booklet /api/setup/booklet/change /api/setup/booklet/attach
        /api/setup/booklet/key /api/examples""",
        DIRECTOR,
        "POST",
    ),
    **_each("/api/director/screen /api/devices/N", DIRECTOR, "DELETE"),
}

COMMANDS = {
    **_each("raise_hand issue_copy declare_finished hand_in_phase", PROCTORING),
    **_each("undo note_conduct record_hint", PROCTORING | JUDGING),
    **_each(
        """decide_sheet return_booklets answer_query enter_marks decide_mark identify_page
        set_page_aside enter_finish_time settle_finish_time judge_floor_step judge_screenful
        add_answer type_score""",
        JUDGING,
    ),
    **_each("raise_query appeal_query", QUERYING),
    "withdraw_query": DIRECTOR | {"captain", "competitor"},
    **_each(
        """start pause resume set_extra_time end reopen settle_outage overrule settle_tap
        open_puzzles withdraw credit_time decide_tie remedy use_reserve enter_stopwatch draw_playoff
        pick_puzzle
        withdraw_qualifier break_seeding_tie give_spare take_back_spare decide_query correct_puzzle
        freeze_standings reveal_standings set_tie_breaks cue_scene show_mistakes announce
        clear_announcement reveal_place revoke_access change_people settle_minor finalise_round
        reopen_marking disqualify draw_floor_final start_floor_session end_floor_session
        set_totals adjust_totals make_cut
        set_parts distrust_scanner rule_on_agreement name_marks
        time_floor_run name_event set_round set_heat set_playoff remove_playoff move_list
        move_puzzle confirm_key apply_referral dismiss_referral stop_waiting give_up_on_phone""",
        DIRECTOR,
    ),
    # These have routes of their own, or are the server's.
    **_each("submit_scan refer_picture grant_access replace_token put_puzzle", set()),
    **_each("file_page put_page_beside mark_scan record_printing note_silence note_phone", set()),
    **_each("record_trial put_booklet mark_again note_agreement", set()),
    **_each("read_roster list_puzzles order_lists note_files take_over stand_down", set()),
}

UNDOERS = {
    **_each("hand_raised tap_claimed phase_handed_in", PROCTORING),
    **_each("finish_recorded note_conduct record_hint referred", PROCTORING | JUDGING),
    **_each("screenful_judged type_score", JUDGING),
    **_each(
        "sheet_decided marks_entered mark_decided identify_page set_page_aside floor_step_judged",
        JUDGING,
    ),
}
"""By the kind of event. Only the director undoes any other."""


def path_of(route, number="N"):
    return re.sub(r"\{.*\}", str(number), route.path)


async def sign_in_everyone(hall):
    hall.tokens["stranger"] = "not-a-token"
    if not hall.server.state.teams:
        await hall.do("director", "change_people", teams=[{"number": 60001, "name": "North"}])
    team = next(iter(hall.server.state.teams))
    hall.tokens["captain"] = (await hall.server.grant("captain", "North", team=team)).token
    await link_competitor(hall, "competitor", next(iter(hall.server.state.competitors)))
    for role in ("audience", "commentator"):
        hall.tokens[role] = (await hall.server.grant(role, role)).token


async def link_competitor(hall, who, number):
    wanted = {"role": "competitor", "label": who, "competitor": number}
    _, given = await hall.ask("director", "POST", "/api/devices", json=wanted)
    hall.tokens[who] = given["link"].split("#")[1]
