"""One module for each kind of generated file. Its `outputs` gives the text of each path."""
