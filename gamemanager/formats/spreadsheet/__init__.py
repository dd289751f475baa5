"""Reads and writes CSV, TSV and XLSX files, and turns their rows into records."""
