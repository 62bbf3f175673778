"""The headings that a roster's columns go by."""

from hall.folder.tables.people import COLUMNS as _SCORES
from hall.folder.tables.table import Columns

CATEGORIES: Columns = {
    **{f"under {age}": (f"u{age}", f"under{age}s") for age in range(8, 31)},
    **{f"over {age}": (f"o{age}", f"over{age}s", f"{age}plus") for age in range(35, 81, 5)},
    "newcomer": ("new", "rookie", "firsttime", "firsttimer", "debutant", "debut", "firstwpc"),
    "junior": (),
    "senior": (),
}
"""Columns of ticks."""

MEMBERS: Columns = {
    f"member {n}": tuple(f"{it}{n}" for it in ("player", "competitor", "name", "teammember"))
    for n in range(1, 9)
}
"""For a table with one row for each team."""

_KIND = ("teamtype", "teamkind", "ab", "abun", "teamab", "teamabun", "squad")
_CAPTAIN = ("teamcaptain", "captainname", "captainsname", "teamleader", "iscaptain")
_NUMBER = ("refno", "refnumber", "reference", "referenceno", "no", "nr", "id", "competitorid")

PEOPLE: Columns = {
    **_SCORES,
    "name": (*_SCORES["name"], "participant", "participantname", "playername"),
    "first name": ("givenname", "givennames", "forename", "forenames", "firstnames", "first"),
    "last name": ("surname", "familyname", "last"),
    "number": (*_SCORES["number"], *_NUMBER, "competitorno", "startnumber", "bib"),
    "desk": (*_SCORES["desk"], "deskno", "seatnumber", "seatno"),
    "country": (*_SCORES["country"], "countrycode", "countryregion", "nat", "federation"),
    "team": ("teamname",),
    "team type": _KIND,
    "team table": ("teamdesk",),
    "official": ("isofficial", "officialcompetitor", "officialunofficial", "officialyn", "off"),
    "unofficial": ("nonofficial", "inofficial"),
    "role": ("status", "function", "participanttype"),
    "captain": _CAPTAIN,
    "category": ("categories", "agecategory", "agegroup", "cat"),
    "age": (),
    **CATEGORIES,
    **MEMBERS,
}
NAMES = ("name", "last name", "member 1")
"""A roster has one of these."""

TEAMS: Columns = {
    "team": ("teamname", "name"),
    "country": PEOPLE["country"],
    "team type": (*_KIND, "type", "kind"),
    "captain": _CAPTAIN,
    "team table": ("teamdesk", "table", "desk"),
}
