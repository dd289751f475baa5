"""Files that come in and go out, one module a format. Nothing here knows of a campaign."""
