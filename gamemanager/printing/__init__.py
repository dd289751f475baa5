"""Lays out cards and pages, and paints them alike for the preview, the printer, PDF and PNG."""
