"""Drawings to files."""
