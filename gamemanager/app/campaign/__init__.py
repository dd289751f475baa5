"""This package opens a campaign, reads and writes its records, and backs it up."""
