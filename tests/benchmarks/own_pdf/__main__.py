"""Typesets booklets and solutions in several looks, and counts what the product makes of them.

    python -m tests.benchmarks.own_pdf ../shared/data [--held-out] [--pages 40]

It needs Chromium, LibreOffice Writer and the DejaVu fonts.
"""

import argparse
import multiprocessing
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.benchmarks.own_pdf.scoring import measure

_SHARES = ("found", "examples", "points", "paired", "right")


def _arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--held-out", action="store_true", help="the looks never to be tuned on")
    parser.add_argument("--look", action="append", help="only this look; may be repeated")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="keep the files here, and use those that are")
    parser.add_argument("--pages", type=int, help="booklets of this length, with time and memory")
    parser.add_argument("--no-keys", action="store_true", help="only find the grids")
    parser.add_argument("--failures", action="store_true", help="list them; pages count from 0")
    return parser.parse_args()


def _table(rows):
    heads = (*_SHARES, "sure", "sure, wrong", "false grids", "false figures")
    print(f"\n{'':20}" + "".join(f"{head:>{max(9, len(head) + 2)}}" for head in heads))
    for name, n in rows.items():
        cells = [f"{n[share]}/{n[f'{share} of']}" for share in _SHARES]
        cells += [n["sure of"], n["sure of"] - n["sure"], n["false grids"], n["false figures"]]
        line = (f"{cell:>{max(9, len(head) + 2)}}" for head, cell in zip(heads, cells, strict=True))
        print(f"{name:20}{''.join(line)}")


def _targets(total, scores, args):
    if args.no_keys:  # Every target needs them.
        return
    paired, right, sure = (total[n] / total["found of"] for n in ("paired", "right", "sure of"))
    wrong = total["sure of"] - total["sure"]
    yield f"98% of grids found and paired: {paired:.1%}", paired >= 0.98
    yield f"95% of keys wholly right: {right:.1%}", right >= 0.95
    yield f"No wrong key offered as sure: {wrong}, with {sure:.1%} offered as sure", not wrong
    for name, score in scores.items() if args.pages else ():
        yield f"{name}, {score.pages} pages in 30 s: {score.seconds:.1f} s", score.seconds <= 30
        yield f"{name}, under 1 GB: {score.megabytes:.0f} MB", score.megabytes < 1000


def _scores(args, root):
    # Imported here, so that the measured process holds none of the typesetter.
    from tests.benchmarks.own_pdf import held_out, tuning
    from tests.benchmarks.own_pdf.typesetting import taken_before, typeset

    looks = (held_out if args.held_out else tuning).LOOKS
    if unknown := set(args.look or ()) - set(looks):
        raise SystemExit(f"no look {', '.join(unknown)}; there are {', '.join(looks)}")
    for name in args.look or looks:
        seed, pages = f"-seed{args.seed}" * bool(args.seed), f"-{args.pages}" * bool(args.pages)
        folder = root / f"{name}{seed}{pages}"
        if not (folder / "truth.json").exists():
            taken = taken_before(args.data, name, tuning.LOOKS, held_out.LOOKS)
            typeset(args.data, name, looks[name], args.seed, folder, taken, args.pages)
        # A fork server's children do not inherit this process's peak memory.
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
            score = pool.submit(measure, folder, not args.no_keys).result()
        print(f"{name}: {score.pages} pages, {score.seconds:.1f} s, {score.megabytes:.0f} MB")
        for failure in score.failures if args.failures else ():
            print(f"  {failure}")
        yield name, score


def main():
    args = _arguments()
    with tempfile.TemporaryDirectory() as scratch:
        scores = dict(_scores(args, args.keep or Path(scratch)))
    looks, genres = defaultdict(Counter), defaultdict(Counter)
    for name, score in scores.items():
        for genre, counts in score.genres.items():
            looks[name] += counts
            genres[genre] += counts
    total = sum(looks.values(), Counter())
    _table(dict(sorted(genres.items())))
    _table({**looks, "all": total})
    print()
    for words, met in _targets(total, scores, args):
        print(f"{words}: {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
