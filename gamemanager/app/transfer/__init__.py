"""Import and export: from files to a plan to one commit, and from records to files."""
