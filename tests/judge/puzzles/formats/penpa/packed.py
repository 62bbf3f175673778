"""Penpa+ links made for tests."""

import base64
import json
import zlib
from itertools import pairwise

SITE = "https://swaroopg92.github.io/penpa-edit/#"
SIDE = 4
WIDTH = SIDE + 4
COUNT = WIDTH * WIDTH


def cell(r, c):
    return (r + 2) * WIDTH + c + 2


def point(r, c):
    return COUNT + cell(r - 1, c - 1)


def border(a, b):
    return f"{point(*a)},{point(*b)}"


def number(text, style=1, mode="1"):
    return [text, style, mode]


def pack(text):
    return base64.b64encode(zlib.compress(text.encode(errors="replace"), wbits=-15)).decode()


def lines_of(problem, answer=None, tags=(), either=(), holes=(), grid="square", turn=0):
    cells = [cell(r, c) for r in range(SIDE) for c in range(SIDE) if (r, c) not in holes]
    header = f"{grid},{SIDE},{SIDE},38,{turn},1,1,0,0,0,0,0,0,0,0,Title: Rain%2C then sun,Author: ,"
    lines = [""] * 19
    lines[0] = f"{header},Shade<br>well.,OFF,{str(bool(either)).lower()}"
    lines[1:5] = "[0,0,0,0]", '["1","2","1"]~zL', json.dumps(problem), json.dumps(answer or {})
    lines[5] = json.dumps([b - a for a, b in pairwise([0, *cells])])
    lines[16] = json.dumps({f"sol_or_{name}": True for name in either})
    lines[17] = json.dumps(list(tags))
    return lines


def link(problem, solution=None, **more):
    checked = f"&a={pack(json.dumps(solution))}" if solution else ""
    return f"{SITE}m=solve&p=" + pack("\n".join(lines_of(problem, **more))) + checked


def solution(shade=(), lines=(), edges=(), walls=(), numbers=(), symbols=()):
    return [[str(it) for it in each] for each in (shade, lines, edges, walls, numbers, symbols)]
