"""Running a fight, storing its steps, and writing its results to the sheets."""
