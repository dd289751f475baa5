"""Defines the records that a campaign keeps, their kinds, and the edits made to them."""
