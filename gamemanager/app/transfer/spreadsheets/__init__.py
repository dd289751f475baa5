"""Plans the import of spreadsheets, as they are guessed to be and as the GM corrects that."""
