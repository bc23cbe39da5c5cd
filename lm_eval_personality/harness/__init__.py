"""The task class, its discovery, the driver, and the patches on the harness."""
