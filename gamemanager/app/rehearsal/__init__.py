"""Playing an encounter many times with nobody at the table."""
