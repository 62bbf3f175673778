"""The head that results carry, with which anyone can later check the log for a lost tail."""

from pathlib import Path

from hall.log.heads import hash_at, reading
from hall.log.ledger import LOG_FILE
from judge.championship.playoff.hands import HandRaised
from judge.championship.results.freeze import StandingsFrozen
from judge.championship.state import State


def public_head(folder: Path, state: State) -> str | None:
    """It stops short of what is secret: at a freeze, or at a hand whose verdict is not out.

    A later head would show that something had happened, and guesses could be tried against it.
    """
    if not state.seq:
        return None
    hands = [it.number for heat in state.heats.values() for it in heat.open_attempts()]
    stops = [state.seq]
    with reading(folder / LOG_FILE) as log:
        query = "select max(seq) from events where kind = ? and seq <= ?"
        if state.frozen:
            stops += log.execute(query, (StandingsFrozen.kind, state.seq)).fetchone()
        if hands:
            query += " and json_extract(data, '$.attempt') = ?"
            stops += log.execute(query, (HandRaised.kind, state.seq, min(hands))).fetchone()
        return hash_at(log, min(filter(None, stops)))
