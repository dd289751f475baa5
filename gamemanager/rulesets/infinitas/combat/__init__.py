"""Runs a contest, and whatever can be done during one."""
