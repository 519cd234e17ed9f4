# The explorer, its window and its command line.
