"""Bytes of CSV, TSV, XLSX, XLS and ODS files to clean rows."""

from cardloom.sheets.encoding import decode_text
from cardloom.sheets.names import as_name, same_name
from cardloom.sheets.reader import SUFFIXES, WORKBOOK_SUFFIXES, read_sheet, tab_names

__all__ = [
    "SUFFIXES",
    "WORKBOOK_SUFFIXES",
    "as_name",
    "decode_text",
    "read_sheet",
    "same_name",
    "tab_names",
]
