"""Game Manager. The command line is its only public interface; these modules are internal."""
