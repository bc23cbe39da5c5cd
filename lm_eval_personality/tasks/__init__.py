"""The YAML files that define the tasks. The harness scans the folder of this module."""
