"""Reading users' files and writing ours without loss."""

from .formats import check_format
from .sheets import Sheet, read_sheet
from .text import digest, folded, printable, read_lines, read_text, snake_case
from .writing import check_writable, write_whole
from .yaml_files import fields_of, packaged_yaml, read_yaml

__all__ = [
    "Sheet",
    "check_format",
    "check_writable",
    "digest",
    "fields_of",
    "folded",
    "packaged_yaml",
    "printable",
    "read_lines",
    "read_sheet",
    "read_text",
    "read_yaml",
    "snake_case",
    "write_whole",
]
