"""Simulated newspaper pages and harsh photos of them, with every lattice point's true place."""

import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import reportlab
from PIL import Image, ImageDraw, ImageFont

FONTS = Path(reportlab.__file__).parent / "fonts"
STYLES = ("plain", "faint", "dashed", "dotted", "broken", "tinted", "shaded", "loop")
PAGE = 1500
GRID = 630


@dataclass
class Page:
    picture: np.ndarray
    points: np.ndarray
    clues: dict


@cache
def font(name, size):
    return ImageFont.truetype(io.BytesIO((FONTS / name).read_bytes()), size)


@cache
def column_of_text():
    rng = np.random.default_rng(0)
    image = Image.new("L", (PAGE, PAGE), 255)
    for y in range(0, PAGE, 24):
        words = "".join(rng.choice(list("etaoinshrdlumHT   "), 170))
        ImageDraw.Draw(image).text((0, y), words, 30, font("Vera.ttf", 19))
    return image


def draw_grid(image, rng, left, top, cell, rows, cols, style, top_clue=9, face=None):
    draw = ImageDraw.Draw(image)
    gap = rng.uniform(0.12, 0.6) * cell
    draw.rectangle((left - gap, top - gap, left + cols * cell + gap, top + rows * cell + gap), 255)
    face = face or font(rng.choice(["Vera.ttf", "VeraBd.ttf"]), int(cell * rng.uniform(0.55, 0.8)))
    if top_clue > 9:
        face = font("Vera.ttf", int(cell * 0.5))
    clues, tint = {}, int(rng.integers(140, 215))
    for row, col in np.ndindex(rows, cols):
        x, y = left + col * cell, top + row * cell
        if style == "tinted" and (row // 3 + col // 3) % 2:
            draw.rectangle((x, y, x + cell, y + cell), tint)
        if style == "shaded" and rng.random() < 0.4:
            draw.rectangle((x, y, x + cell, y + cell), int(rng.integers(20, 90)))
        elif style == "loop":
            dx, dy = (cell, 0) if rng.random() < 0.5 else (0, cell)
            if row < rows - 1 and col < cols - 1:
                x, y = x + cell / 2, y + cell / 2
                draw.line((x, y, x + dx, y + dy), 60, 4)
        elif rng.random() < 0.45:
            clues[row, col] = str(rng.integers(1, top_clue + 1))
            draw.text((x + cell / 2, y + cell / 2), clues[row, col], 20, face, "mm")
    thick = max(2, round(cell * rng.uniform(0.03, 0.1)))
    period, dash = {"dashed": (cell / 4, cell / 8), "dotted": (cell / 8, 2)}.get(
        style, (cell, cell)
    )
    boxes = rows == cols == 9 and style in ("plain", "faint", "tinted", "broken")
    for across, count, length in ((True, rows, cols), (False, cols, rows)):
        for n in range(count + 1):
            bold = n in (0, count) or (boxes and n % 3 == 0)
            half = thick / 2 if bold else 1
            tone = 150 if style == "faint" and not bold else 30
            for start in np.arange(0, length * cell - 1, cell if bold else period):
                end = start + (cell if bold else dash)
                if style == "broken" and rng.random() < 0.15:
                    end -= cell * rng.uniform(0.2, 0.6)
                x0, y0, x1, y1 = start, n * cell - half, end, n * cell + half
                if not across:
                    x0, y0, x1, y1 = y0, x0, y1, x1
                box = (left + x0, top + y0, left + x1 - 1, top + y1 - 1)
                draw.rectangle([round(edge) for edge in box], tone)
    return clues


def page(seed, rows=9, cols=9, style="plain", neighbours=True, top_clue=9, face=None):
    rng = np.random.default_rng(seed)
    image = column_of_text().copy()
    cell = GRID // max(rows, cols)
    left, top = (PAGE - cols * cell) // 2, (PAGE - rows * cell) // 2
    if neighbours:
        gap = int(cell * rng.uniform(0.4, 1.2))
        draw_grid(image, rng, left + cols * cell + gap, top, cell, rows, cols, "plain")
        draw_grid(image, rng, left, top + rows * cell + gap, 26, 9, 9, "plain")
        draw_grid(image, rng, left - gap - 13 * 44, top - 90, 44, 13, 13, "shaded")
    clues = draw_grid(image, rng, left, top, cell, rows, cols, style, top_clue, face)
    if neighbours and rng.random() < 0.5:  # A title bar that touches the frame.
        ImageDraw.Draw(image).rectangle((left, top - 70, left + cols * cell, top - 6), 60)
    points = np.dstack(np.meshgrid(np.arange(cols + 1), np.arange(rows + 1))) * cell
    return Page(np.array(image), points + np.array([left, top]) - 0.5, clues)


def photo(printed, seed, size=(640, 480), harsh=1.0, turn=None, fill=None, shift=0.0):
    """The page bent, folded, tilted, turned, badly lit, blurred, grainy and compressed."""
    rng = np.random.default_rng([seed, 1])
    width, height = size
    turn = rng.uniform(0, 2 * np.pi) if turn is None else turn
    spin = np.array([[np.cos(turn), -np.sin(turn), 0], [np.sin(turn), np.cos(turn), 0], [0, 0, 1]])
    lean = rng.uniform(-1, 1, 2) * harsh
    tilt = np.diag([*(1 - 0.25 * np.abs(lean)), 1])
    tilt[2, :2] = 0.35 * lean / GRID
    view = spin @ tilt @ np.array([[1, 0, -PAGE / 2], [0, 1, -PAGE / 2], [0, 0, 1]])
    seen = cv2.perspectiveTransform(printed.points, view).reshape(-1, 2)
    zoom = (fill or rng.uniform(0.62, 0.92)) * (size / np.ptp(seen, axis=0)).min()
    x, y = np.array(size) / 2 - zoom * (seen.min(axis=0) + seen.max(axis=0)) / 2
    view = np.array([[zoom, 0, x + shift * width], [0, zoom, y], [0, 0, 1]]) @ view

    curl, phase = rng.uniform(-12, 12, 2) * harsh, rng.uniform(0, 6, 2)
    fold, crease = rng.uniform(-0.08, 0.08) * harsh, rng.uniform(550, 950)

    def bend(places):
        moved = curl * np.sin(places[..., ::-1] / 190 + phase)
        moved[..., 1] += fold * (np.minimum(np.abs(places[..., 0] - crease), 400) - 200)
        return moved

    pixels = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(float)
    places = cv2.perspectiveTransform(pixels, np.linalg.inv(view)).clip(-PAGE, 2 * PAGE)
    places = (places + bend(places)).astype(np.float32)
    points = printed.points
    for _ in range(8):
        points = printed.points - bend(points)
    sharp = cv2.GaussianBlur(printed.picture, (0, 0), 0.5 / zoom)
    image = cv2.remap(sharp, places, None, cv2.INTER_LINEAR, borderValue=90).astype(np.float32)

    veil = rng.uniform(0, 0.35) * harsh
    light = cv2.resize(1 - 0.5 * harsh * rng.random((3, 3)), size, interpolation=cv2.INTER_CUBIC)
    edge = (pixels - np.array(size) * rng.random(2)) @ rng.normal(size=2)
    light *= 1 - rng.uniform(0, 0.25) * harsh * (1 + np.tanh(edge / 12))
    image = (image * (1 - veil) + 255 * veil) * light * (1 - rng.uniform(0.1, 0.5) * harsh)
    image = cv2.GaussianBlur(image, (0, 0), 0.4 + rng.uniform(0, 1) * harsh * width / 640)
    image += rng.normal(0, 0.5 + rng.uniform(0, 3) * harsh, image.shape)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 92))]
    _, file = cv2.imencode(".jpg", image.clip(0, 255).astype(np.uint8), quality)
    return Page(cv2.imdecode(file, 0), cv2.perspectiveTransform(points, view), printed.clues)


def error(grid, truth):
    """How far the worst point is from its place, in cells, whichever way up the grid is."""
    turns = [np.rot90(grid.points, quarters) for quarters in range(4)]
    pitch = np.linalg.norm(np.diff(truth, axis=0), axis=2).mean()
    return min(
        np.linalg.norm(turn - truth, axis=2).max() / pitch
        for turn in turns
        if turn.shape == truth.shape
    )


def soft_sudoku(seed, most_blur=0.06):
    """A photo of a Sudoku in small or large type, out of focus by up to that share of a cell."""
    rng = np.random.default_rng([seed, 2])
    face = ("VeraBd.ttf", "Vera.ttf", "VeraBd.ttf", None)[seed % 4]
    size = int(70 * rng.uniform(0.48, 0.75))
    face = font(face, size) if face else ImageFont.load_default(size)
    style = ("plain", "faint", "tinted")[seed % 3]
    shot = photo(page(seed, style=style, face=face), seed, harsh=0.5, turn=rng.normal(0, 0.1))
    pitch = np.linalg.norm(np.diff(shot.points, axis=0), axis=2).mean()
    blur = rng.uniform(0.3, 1) * most_blur * pitch
    image = cv2.GaussianBlur(shot.picture.astype(np.float32), (0, 0), blur)
    image = (image + rng.normal(0, 1, image.shape)).clip(0, 255).astype(np.uint8)
    _, file = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 85])
    digits = [[int(shot.clues.get((row, col), 0)) for col in range(9)] for row in range(9)]
    return cv2.imdecode(file, 0), digits
