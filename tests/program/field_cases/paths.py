from pathlib import Path

from field_cases import scene

ARC = {"arc": {"type": "arc", "along": "p", "width": 0.5}}
PAGE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">%s</svg>'


def write_files():
    Path("two.svg").write_text(PAGE % '<circle id="dot" cx="2" cy="2" r="1"/><path d="M5 5h3v3z"/>')
    Path("one.svg").write_text(PAGE % '<path d="M1 1h3v3z"/>')


def of_path(path, changes):
    return scene(paths={"p": path}, lightning=ARC), {f"paths.p.{k}": v for k, v in changes.items()}


CASES = [
    of_path({"text": "ONE\nI", "height": 10},
            {"text": "TWO", "font": "DejaVu Serif", "align": "left", "line_spacing": 2,
             "letter_spacing": 0.4, "height": 6, "width": 5, "position": [3, 0, 0],
             "rotation": 30, "capital_height": 2}),
    of_path({"file": "two.svg", "height": 10}, {"file": "one.svg", "part": "dot"}),
    of_path({"points": [[-5, -5], [5, -5], [5, 5]]},
            {"points": [[0, 0], [5, 5]], "closed": True, "smooth": True}),
    (scene({"burst": 1, "speed": 0, "size": 4, "position": "pen"},
           paths={"p": {"points": [[-5, 0], [5, 0]]}, "q": {"points": [[0, 5], [0, 0]]}},
           points={"pen": {"along": "p"}}),
     {"points.pen.along": "q", "points.pen.progress": 1}),
]
