"""Imports files by way of a plan and one commit, and exports records to files."""
