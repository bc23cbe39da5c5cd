"""From a pilot run, the size of design that gives confidence intervals of a wanted width."""
