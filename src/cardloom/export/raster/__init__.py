"""Drawings as pixels: PDFium renders a PDF made for the purpose.

This file imports nothing, so that a worker process loads only what it needs.
"""
