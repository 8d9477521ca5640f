"""The workbench's logic: browsing rankings, and editing rules and terms. HTTP is in `web`."""
