"""Reading saved runs, and turning them into pages."""
