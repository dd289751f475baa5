"""Shows fights, handouts and pictures to the players, on a screen of their own."""
