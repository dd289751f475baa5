"""Reads and writes a folder of Markdown, as Obsidian keeps one."""
