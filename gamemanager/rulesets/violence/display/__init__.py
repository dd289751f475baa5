"""Puts records and fights into words under Violence."""
