"""Text, tables and figures as LaTeX that the smallest installation compiles. Text stays text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

import pandas as pd
from pylatexenc.latexencode import get_builtin_uni2latex_dict

# pdfLaTeX stops at a character that its fonts lack, so it gets the code points. So does a Unicode font that lacks it.
# Its arguments are the characters' numbers, the text, and what stands for the text.
UNICODE_MACRO = r"""\providecommand{\unicodetext}[3]{{\def\shown{[#3]}\ifdefined\Umathcode\def\shown{#2}%
  \csname @for\endcsname\point:=#1\do{\iffontchar\font\point\relax\else\def\shown{[#3]}\fi}\fi\shown}}
"""
# The library's spellings that need no further font or package: these, and accented letters but for the ogonek.
_IN_EVERY_FONT = "#%&\\{}^~ßæÆœŒøØłŁı¿¡‘’“”–—…−±αβγδηθκλμπρστφχω"
_SPELLED = {
    chr(point): f"{{{spelling}}}"
    for point, spelling in get_builtin_uni2latex_dict().items()
    if chr(point) in _IN_EVERY_FONT
    or (point < 0x180 and re.fullmatch("[a-zA-Z][\u0300-\u0327]", unicodedata.normalize("NFD", chr(point))))
} | {
    "_": r"\_\allowbreak{}",
    "/": r"/\allowbreak{}",
    '"': r"\texttt{\char34}",
    "`": r"\`{}",
    "²": r"\textsuperscript{2}",
    **{mark: rf"\ensuremath{{{math}}}" for mark, math in zip("$<>|×", (r"\$", *"<>|", r"\times"), strict=True)},
    "Ű": r"\H{U}",  # the library gives these two an acute accent
    "ű": r"\H{u}",
}
_UNREADABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")  # some engine refuses a file with one
_LONGEST_WORD = 24  # characters between two places where a line may break
_LONGEST_CELL = 1500  # characters; a row cannot break over pages
# In characters of a small font. A line holds about 110, and a table that is wider is shrunk or wrapped.
_SHRINKS_UP_TO, _WRAPS_WITHIN, _WIDEST_COLUMN = 170, 135, 36
_ROWS_OF_A_PAGE = 40


def _code_points(text: str) -> str:
    return " ".join(f"U+{ord(character):04X}" for character in text)


def _piece(text: str) -> Iterator[str]:
    for is_known, group in groupby(text, lambda character: character.isascii() or character in _SPELLED):
        run = "".join(group)
        if is_known:
            # Two of these marks in a row would be set as one other mark.
            parts = re.split("(?<=[-',<>])(?=[-',<>])", run)
            yield r"\mbox{}".join("".join(_SPELLED.get(character, character) for character in part) for part in parts)
        else:
            numbers = ",".join(str(ord(character)) for character in run)
            yield rf"\unicodetext{{{numbers}}}{{{run}}}{{{_code_points(run)}}}"


def escape(text: str) -> str:
    """Any text, as one paragraph that prints as it reads. A file that holds it starts with `UNICODE_MACRO`."""
    words = _UNREADABLE.sub(lambda found: f"[{_code_points(found[0])}]", " ".join(text.split())).split(" ")
    pieces = (re.findall(f".{{1,{_LONGEST_WORD}}}", unicodedata.normalize("NFC", word)) for word in words)
    return " ".join("\\allowbreak%\n{}".join("".join(_piece(piece)) for piece in word) for word in pieces)


def paragraph(text: str) -> str:
    """`escape`, in short lines: TeX reads a line whole, into a fixed buffer."""
    return re.sub(r"(.{100,}?) ", "\\1\n", escape(text))


def _cell(text: str) -> str:
    if re.fullmatch(r"[-\d., \[\]()]+", text):
        text = re.sub(r"(?<!\d)-(?=\d)", "−", text)
    return escape(text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]} … (cut; the CSV has all of it)")


def _row(cells: list[str]) -> str:
    # The line before ends in \\, which would take a leading [ or * as its own.
    return re.sub(r"^(?=\s*[\[*])", "{}", " & ".join(map(_cell, cells))) + " \\\\\n"


def _caption(text: str, label: str) -> str:
    """Nothing goes to the list of tables, so that no text passes through the auxiliary file."""
    return f"\\caption[]{{{paragraph(text)}}}\\label{{{label}}}"


def table(cells: pd.DataFrame, caption: str, label: str) -> str:
    """A float if it fits a page. Otherwise it runs over pages, with its text wrapped and its columns in blocks."""
    columns = [[str(name).replace("_", " "), *values] for name, values in cells.items()]
    widths = [max(map(len, column)) for column in columns]
    if len(cells) > _ROWS_OF_A_PAGE or sum(widths) + 2 * len(widths) > _SHRINKS_UP_TO:
        return UNICODE_MACRO + _long_table(columns, caption, label)
    header, *rows = (_row(list(row)) for row in zip(*columns, strict=True))
    is_numeric = [all(re.fullmatch(r"[-–\d.]*|NaN", cell) for cell in column[1:]) for column in columns]
    return (
        f"{UNICODE_MACRO}\\begin{{table}}[htbp]\n\\centering\n{_caption(caption, label)}\n\\smallskip\\small\n"
        "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n"
        f"\\begin{{tabular}}{{{''.join('r' if numeric else 'l' for numeric in is_numeric)}}}\n"
        f"\\hline\n{header}\\hline\n{''.join(rows)}\\hline\n\\end{{tabular}}}}\n\\end{{table}}\n"
    )


def _wrapped_width(column: list[str]) -> int:
    header_word = max(map(len, column[0].split()), default=1)
    return min(max(header_word, *map(len, column[1:]), 4), _WIDEST_COLUMN) + 2


def _long_table(columns: list[list[str]], caption: str, label: str) -> str:
    blocks = [columns[:1]]
    for column in columns[1:]:
        if sum(map(_wrapped_width, [*blocks[-1], column])) > _WRAPS_WITHIN:
            blocks.append(columns[:1])
        blocks[-1].append(column)
    parts: list[str] = []
    for block in blocks:
        widths = list(map(_wrapped_width, block))
        layout = "".join(
            f">{{\\raggedright\\arraybackslash}}p{{\\dimexpr{width / sum(widths):.4f}\\linewidth-2\\tabcolsep}}\n"
            for width in widths
        )
        header, *rows = (_row(list(row)) for row in zip(*block, strict=True))
        head = f"\\hline\n{header}\\hline\n"
        # Every longtable takes a number, and a further block is the same table.
        before, title = ("\\addtocounter{table}{-1}", "") if parts else ("", f"{_caption(caption, label)}\\\\\n")
        parts.append(
            f"{{\\scriptsize\\setlength{{\\tabcolsep}}{{3pt}}\\setlength{{\\LTcapwidth}}{{\\linewidth}}{before}\n"
            f"\\begin{{longtable}}{{{layout}}}\n{title}{head}\\endfirsthead\n{head}\\endhead\n\\hline\n\\endfoot\n"
            f"{''.join(rows)}\\end{{longtable}}}}\n"
        )
    return "".join(parts)


def figure(path: str, caption: str, label: str) -> str:
    return (
        f"{UNICODE_MACRO}\\begin{{figure}}[htbp]\n\\centering\n"
        f"\\includegraphics[width=\\linewidth,height=0.75\\textheight,keepaspectratio]{{{path}}}\n"
        f"{_caption(caption, label)}\n\\end{{figure}}\n"
    )
