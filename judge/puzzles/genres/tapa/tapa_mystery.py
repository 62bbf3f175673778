from judge.puzzles.genres.tapa.tapa import Tapa


class TapaMystery(Tapa):
    id = "tapa-mystery"
    name = "Tapa Mystery"
    text = Tapa.text + "Some numbers may be hidden, each behind a question mark of its own."
