"""Reads XLSX, XLS and ODS files into grids of cells."""
