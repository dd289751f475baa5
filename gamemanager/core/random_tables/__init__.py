"""Works out the chances of the GM’s random tables, and reads and writes them as text."""
