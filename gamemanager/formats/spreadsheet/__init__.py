"""CSV, TSV and XLSX files, and the records that their rows hold."""
