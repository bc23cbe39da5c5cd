"""What each command does. cli.py parses the arguments and calls the `run` of one of these modules."""
