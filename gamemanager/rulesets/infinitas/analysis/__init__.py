"""Works out the odds of a contest, and plays it in rehearsals."""
