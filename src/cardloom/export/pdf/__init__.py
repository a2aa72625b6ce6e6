"""Pages to a vector PDF."""

from cardloom.export.pdf.document import write_job, write_pdf

__all__ = ["write_job", "write_pdf"]
