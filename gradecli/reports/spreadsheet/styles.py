"""The workbook's colours and cell styles."""

from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.format import Format

Style = dict[str, Any]

INK = "#1F2933"
GREY = "#5F6B7A"
BLUE = "#1F4E79"
BAR = "#3D7EBB"
PALE = "#EAF1F8"
RULE = "#D5DBE1"
YELLOW = "#FFF9DB"
AMBER = "#FDE7CF"
RUST = "#9A3B00"
GREEN = "#17692F"
RED = "#C01818"
PURPLE = "#6B2FA0"

_ROW: Style = {"valign": "vcenter", "bottom": 1, "bottom_color": RULE}
_TYPED: Style = {"bg_color": YELLOW, "border": 1, "border_color": "#D9C97C"}
_HEADER: Style = {"bold": True, "font_size": 10, "font_color": "#FFFFFF", "bg_color": BLUE, "text_wrap": True}

# A cell's look is a few of these words; a later word overrides an earlier one.
_WORDS: dict[str, Style] = {
    "row": _ROW,
    "top": {"valign": "top"},
    "middle": {"valign": "vcenter"},
    "wrap": {"text_wrap": True},
    "left": {"align": "left"},
    "centre": {"align": "center"},
    "indent": {"align": "left", "indent": 1},
    "bold": {"bold": True},
    "italic": {"italic": True},
    "underline": {"underline": 1},
    "double-underline": {"underline": 2},
    "strike": {"font_strikeout": True},
    "small": {"font_size": 10},
    "grey": {"font_color": GREY},
    "green": {"font_color": GREEN},
    "red": {"font_color": RED},
    "rust": {"font_color": RUST},
    "blue": {"font_color": BLUE},
    "purple": {"font_color": PURPLE},
    "text": {"num_format": "@"},
    "percent": {"num_format": "0%"},
    "count": {"num_format": "#,##0"},
    "tenths": {"num_format": "0.0"},
    "hundredths": {"num_format": "0.00"},
    "thousandths": {"num_format": "0.000"},
    "signed": {"num_format": "+0.00;-0.00;0.00"},
    "fine-percent": {"num_format": "0.0%"},
    "pale": {"bg_color": PALE},
    "flagged": {"bg_color": AMBER},
    "unscored": {"bg_color": "#E6E8EB"},
    "typed": _TYPED,
    "edge": {"left": 1, "left_color": GREY},
    "opening": {"top": 2, "top_color": BLUE},
    "link": {"font_color": "#0B5CAD", "underline": 1},
    "command": {"font_name": "Consolas", "font_family": 3, "font_size": 10, "bg_color": "#F3F4F6"},
    "title": {"bold": True, "font_size": 18, "font_color": BLUE, "valign": "vcenter"},
    "heading": {"bold": True, "font_size": 13, "font_color": BLUE, "bottom": 2, "bottom_color": BLUE},
    "header": _HEADER | {"valign": "top"},
    "header-typed": _HEADER | {"valign": "top", "font_color": INK, "bg_color": "#F5DF7B"},
    "tile": {"bg_color": PALE, "align": "center", "left": 5, "right": 5, "left_color": "white", "right_color": "white"},
    "figure": {"shrink": True, "bold": True, "font_size": 20, "font_color": BLUE},
}


class Styles(dict[str, Format]):
    """Formats by their words, as in `styles["row centre bold"]`, each made once."""

    def __init__(self, book: Workbook) -> None:
        self._book = book

    def __missing__(self, words: str) -> Format:
        properties = {name: value for word in words.split() for name, value in _WORDS[word].items()}
        self[words] = self._book.add_format({"font_color": INK} | properties)
        return self[words]
